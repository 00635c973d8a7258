#!/usr/bin/env bash
# `nearkin run` on the Direct runner: ./run-local.sh [INPUT...] [options]
# Without an input, it runs the sample collection in testdata/.
set -eu

script=${BASH_SOURCE[0]}
while [ -L "$script" ]; do
  link=$(readlink "$script")
  case $link in
    /*) script=$link ;;
    *) script=$(dirname "$script")/$link ;;
  esac
done
root=$(CDPATH= cd -P "$(dirname "$script")" && pwd)

exec "$root/nearkin" run --runner direct --default-input "$root/testdata" "$@"
