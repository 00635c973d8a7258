# For the scripts beside it, after tools.sh: the S3 store and Flink's jars.

install_services() {
  local dist
  install seaweedfs seaweedfs=4.18
  install flink --no-deps apache-flink-libraries=1.20.1
  dist=$(find "$tools/flink" -name 'flink-dist-*.jar' -print -quit)
  export NEARKIN_TEST_FLINK_HOME=${dist%/lib/*}
}

is_taken() {
  (exec 3<>"/dev/tcp/127.0.0.1/$1") 2>/dev/null
}

# The first of eight free ports in a row, below those that the system hands out.
free_ports() {
  local first=$((10000 + RANDOM % 9000)) port
  for port in $(seq $first $((first + 7))); do
    if is_taken "$port"; then
      free_ports
      return
    fi
  done
  echo $first
}

s3() {
  curl --silent --fail --noproxy '*' --max-time 20 --output /dev/null \
    --aws-sigv4 aws:amz:us-east-1:s3 --user test:test \
    -H 'x-amz-content-sha256: UNSIGNED-PAYLOAD' "$@"
}

# start_store ADDRESS: S3 at that address, with its files in $scratch and its process id in $store.
start_store() {
  local port
  port=$(free_ports)
  export NEARKIN_TEST_S3_ENDPOINT=http://$1:$((port + 6))
  (
    cd "$scratch"
    exec "$tools/seaweedfs/bin/weed" -logdir="$scratch" server -dir="$scratch" \
      -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false \
      -master.port=$port -master.port.grpc=$((port + 1)) -master.volumeSizeLimitMB=64 \
      -volume.port=$((port + 2)) -volume.port.grpc=$((port + 3)) -volume.max=500 \
      -volume.minFreeSpace=0 \
      -filer.port=$((port + 4)) -filer.port.grpc=$((port + 5)) \
      -filer.localSocket="$scratch/filer.sock" -s3.localSocket="$scratch/s3.sock" \
      -s3 -s3.ip.bind="$1" -s3.port=$((port + 6)) -s3.port.grpc=$((port + 7)) \
      -s3.port.iceberg=0
  ) >"$scratch/store.log" 2>&1 &
  store=$!
  # It answers before it can store anything.
  local deadline=$((SECONDS + 300))
  until s3 -X PUT "$NEARKIN_TEST_S3_ENDPOINT/ready" || true
    s3 -X PUT --data ready "$NEARKIN_TEST_S3_ENDPOINT/ready/ready"; do
    if [ $SECONDS -ge $deadline ] || ! kill -0 $store 2>/dev/null; then
      tail -n 40 "$scratch/store.log" >&2
      echo "SeaweedFS did not start." >&2
      exit 1
    fi
    sleep 0.5
  done
}

# The store takes its one account from these, and nothing may look for another.
export AWS_ACCESS_KEY_ID=test AWS_SECRET_ACCESS_KEY=test AWS_REGION=us-east-1
export AWS_EC2_METADATA_DISABLED=true NO_GCE_CHECK=true CI=true
