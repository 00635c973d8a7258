package dev.nearkin.transforms.standin;

import dev.nearkin.transforms.internal.shuffle.TextSource;
import dev.nearkin.transforms.internal.text.Sentences;
import dev.nearkin.transforms.internal.text.TextCover;
import dev.nearkin.transforms.internal.text.TextPatch;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.Kind;
import dev.nearkin.transforms.model.Profile;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Decides which contained documents are removed: those that a kept container covers. Covering takes
 * the place of the direct match and the conflict test, and every protection applies.
 *
 * <p>A group here is a document that is in no other, with all that it contains, directly or through
 * others. Its texts must fit in one worker's memory.
 */
public final class PlanContained
    extends PTransform<PCollection<DedupDocument>, PCollection<Decision>> {
  private static final long serialVersionUID = 1L;

  private final PlanPolicy policy;
  private final Containers containers;
  private final transient TextSource texts;
  private final boolean families;

  /** Which document each is in. Following them never leads back to a document. */
  public interface Containers extends Serializable {
    long NONE = -1;

    /** The ordinal of a document's container, or {@link #NONE}. */
    long of(long ordinal);
  }

  /**
   * @param families whether the input has attachments, as that of {@link PlanRemovals} does
   */
  public PlanContained(
      PlanPolicy policy, Containers containers, TextSource texts, boolean families) {
    this.policy = policy;
    this.containers = containers;
    this.texts = texts;
    this.families = families;
  }

  /** Whether a container's text lets it stand in, unless a label or the profile says otherwise. */
  public static StandInMatch judge(
      Profile profile,
      DedupDocument container,
      Sentences sentences,
      DedupDocument member,
      PairLabel label) {
    Document inner = member.document();
    Document outer = container.document();
    Reason reason;
    if (label == PairLabel.DISTINCT) {
      reason = Reason.LABELLED;
    } else if (profile.skipWithinDocumentChunks()
        && inner.kind() == Kind.CHUNK
        && outer.kind() == Kind.CHUNK
        && inner.parent() != null
        && inner.parent().equals(outer.parent())
        && inner.id().version().equals(outer.id().version())) {
      reason = Reason.NO_MATCH;
    } else {
      // Added code can change what the rest does, so no longer file covers code.
      boolean covered =
          !member.has(DedupDocument.Mark.CODE)
              && TextCover.holds(sentences, Sentences.of(inner.utf8()));
      reason = covered ? Reason.DUPLICATE : Reason.NOT_COVERED;
    }
    return new StandInMatch(
        reason, StandInMatch.CONTAINED, reason == Reason.DUPLICATE ? 1 : 0, false);
  }

  /** One shuffle brings each group together with its texts; with attachments, one comes before. */
  @Override
  public PCollection<Decision> expand(PCollection<DedupDocument> documents) {
    PlanPolicy deciding = policy;
    Containers links = containers;
    return texts
        .lookUp(
            "LoadTexts",
            new TextSource.Requests<>(
                families ? FamilyShuffles.withAttachmentDigests(documents) : documents,
                DedupDocument.CODEC,
                each -> TextSource.keyIf(each.isInPlan(), each.document().textKey())),
            DedupDocument.CODEC,
            (each, text, out) -> out.add(each.group(), each.withText(text)))
        .gather(
            "PlanContainers",
            Decision.coder(),
            (shard, out) ->
                shard.forEachGroup(
                    2, (root, members) -> new Tree(deciding, links, members).forEach(out)));
  }

  /** Decides a container before what is in it. */
  private static final class Tree {
    private final PlanPolicy policy;
    private final Containers containers;
    private final Map<Long, DedupDocument> members = new HashMap<>();
    private final Map<Long, Sentences> sentences = new HashMap<>();
    private final Map<Long, Decision> decisions = new HashMap<>();

    Tree(PlanPolicy policy, Containers containers, List<DedupDocument> all) {
      this.policy = policy;
      this.containers = containers;
      all.forEach(each -> members.put(each.ordinal(), each));
    }

    void forEach(Consumer<Decision> out) {
      members.values().forEach(each -> out.accept(decide(each).withoutText()));
    }

    /** Tries its kept containers from the nearest on. The first explains a member that stays. */
    private Decision decide(DedupDocument member) {
      Decision made = decisions.get(member.ordinal());
      if (made != null) {
        return made;
      }
      for (DedupDocument container = containerOf(member);
          container != null && (made == null || !made.removes());
          container = containerOf(container)) {
        if (!decide(container).removes()) {
          Decision tried = decision(container, member, match(container, member));
          made = made == null || tried.removes() ? tried : made;
        }
      }
      made = made == null ? decision(member, member, StandInMatch.ITSELF) : made;
      decisions.put(member.ordinal(), made);
      return made;
    }

    private @Nullable DedupDocument containerOf(DedupDocument member) {
      return members.get(containers.of(member.ordinal()));
    }

    private StandInMatch match(DedupDocument container, DedupDocument member) {
      byte[] text = container.document().utf8();
      PairLabel label = policy.labelIndex().about(container.ordinal()).get(member.ordinal());
      if (label == null) {
        label =
            policy
                .labelIndex()
                .ofTexts(
                    member.document().id().domain(),
                    LabelIndex.hashOf(text),
                    LabelIndex.hashOf(member.document().utf8()));
      }
      Sentences own = sentences.computeIfAbsent(container.ordinal(), unused -> Sentences.of(text));
      StandInMatch match = judge(policy.rules().profile(), container, own, member, label);
      Reason obstacle = member.protectionFrom(container);
      obstacle = obstacle == null ? member.extrasLackedBy(container) : obstacle;
      return match.standsIn() && obstacle != null ? match.because(obstacle) : match;
    }

    private Decision decision(DedupDocument anchor, DedupDocument member, StandInMatch match) {
      TextPatch patch =
          match.standsIn() && policy.patches()
              ? TextPatch.between(anchor.document().utf8(), member.document().utf8())
              : TextPatch.NONE;
      return new Decision(member, anchor.withoutText(), match, patch, "");
    }
  }
}
