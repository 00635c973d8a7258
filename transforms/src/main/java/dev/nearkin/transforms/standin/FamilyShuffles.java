package dev.nearkin.transforms.standin;

import dev.nearkin.transforms.internal.shuffle.Either;
import dev.nearkin.transforms.internal.shuffle.KeyOnly;
import dev.nearkin.transforms.internal.shuffle.Shard;
import dev.nearkin.transforms.internal.shuffle.ShardWriter;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import dev.nearkin.transforms.model.DocumentId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** The shuffles that bring emails and their attachments together. */
public final class FamilyShuffles {
  private FamilyShuffles() {}

  /** The documents that are in the plan, each with the digest of its attachments. */
  static PCollection<DedupDocument> withAttachmentDigests(PCollection<DedupDocument> documents) {
    return Shuffle.scatter(
            "ByFamily",
            documents,
            Either.codec(DedupDocument.CODEC, DedupDocument.CODEC),
            FamilyShuffles::sendToFamily)
        .gather("DigestAttachments", DedupDocument.coder(), FamilyShuffles::digest);
  }

  /**
   * Sends a group's decisions to their emails, and marks each removed email. Texts go along where a
   * second look may come.
   */
  static void send(List<Decision> plan, ShardWriter<Either<Decision, KeyOnly>> out) {
    boolean mayChange = plan.stream().anyMatch(each -> emailOf(each.member()) != null);
    for (Decision decision : plan) {
      DedupDocument member = decision.member();
      DocumentId email = emailOf(member);
      out.add(
          email == null ? member.group() : email.key(),
          Either.ofLeft(mayChange && !decision.removes() ? decision : decision.withoutText()));
      if (decision.removes() && member.attachments() != 0) {
        out.add(member.document().id().key(), Either.ofRight(KeyOnly.KEY));
      }
    }
  }

  /** Marks the attachments of removed emails, and sends every decision back to its group. */
  static Shuffle<Decision> tellAttachments(
      Shuffle<Either<Decision, KeyOnly>> planned, PCollection<DedupDocument> documents) {
    Shuffle<KeyOnly> removedEarlier =
        Shuffle.scatter(
            "RemovedEarlier",
            documents,
            KeyOnly.CODEC,
            (each, out) -> {
              if (each.has(DedupDocument.Mark.REMOVED)) {
                out.add(each.document().id().key(), KeyOnly.KEY);
              }
            });
    return planned
        .and(removedEarlier.<Either<Decision, KeyOnly>>as(Either::ofRight))
        .relay(
            "TellAttachments",
            Decision.CODEC,
            (shard, out) ->
                Either.forEachKey(
                    shard,
                    1,
                    (email, decisions, removals) -> tell(decisions, !removals.isEmpty(), out)));
  }

  /** Sends a document to its email as an attachment, on the left, and to itself, on the right. */
  private static void sendToFamily(
      DedupDocument member, ShardWriter<Either<DedupDocument, DedupDocument>> out) {
    DocumentId email = emailOf(member);
    if (email != null) {
      out.add(Attachments.familyKey(email), Either.ofLeft(member));
    }
    if (member.isInPlan()) {
      out.add(Attachments.familyKey(member.document().id()), Either.ofRight(member));
    }
  }

  private static void digest(
      Shard<Either<DedupDocument, DedupDocument>> shard, Consumer<DedupDocument> out) {
    Attachments attachments = new Attachments();
    List<DedupDocument> members = new ArrayList<>();
    shard.forEach(
        (family, record) ->
            record.accept(each -> attachments.add(each.document(), each.extras()), members::add));
    members.forEach(
        each -> out.accept(each.withAttachments(attachments.digestOf(each.document().id()))));
  }

  private static void tell(
      List<Decision> decisions, boolean emailRemoved, ShardWriter<Decision> out) {
    for (Decision decision : decisions) {
      DedupDocument member = decision.member();
      out.add(
          member.group(),
          emailRemoved && emailOf(member) != null
              ? decision.withMember(member.with(DedupDocument.Mark.EMAIL_REMOVED))
              : decision);
    }
  }

  private static @Nullable DocumentId emailOf(DedupDocument member) {
    return Attachments.emailOf(member.document());
  }
}
