package dev.nearkin.pipelines.extract;

import dev.nearkin.pipelines.extract.store.MessageStore;
import dev.nearkin.pipelines.read.decode.Content;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.natives.Limits;
import dev.nearkin.pipelines.read.natives.Part;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The items of a PST or OST file, numbered from 1 in each folder. Where a folder counts more than
 * were found, one unreadable member stands for those.
 */
final class StoreMembers implements ContainerMembers {
  private final MessageStore store;
  private final Limits limits;
  private final Queue<Member> members = new ArrayDeque<>();

  StoreMembers(Content content, Limits limits, @Nullable Charset encoding) throws IOException {
    this.limits = limits;
    store = Deadline.within(limits.timeout(), () -> new MessageStore(content, encoding));
    // Two folders may have one name.
    Map<String, Integer> numbers = new HashMap<>();
    for (MessageStore.Folder folder : Deadline.within(limits.timeout(), store::folders)) {
      String path = folder.path();
      for (int id : folder.items()) {
        members.add(Member.message(path, numbers.merge(path, 1, Integer::sum), () -> save(id)));
      }
      int found = folder.items().size();
      if (folder.counted() < 0) {
        addRest(path, "the folder is damaged, so items may be missing");
      } else if (folder.counted() > found) {
        addRest(
            path, "only " + found + " of the folder's " + folder.counted() + " items were found");
      }
    }
    if (!store.isWhole()) {
      addRest("", "its index is damaged or cut off, so folders and items may be missing");
    }
  }

  private Content save(int id) throws IOException {
    return Content.of(Deadline.within(limits.timeout(), () -> store.save(id, limits)));
  }

  private void addRest(String path, String reason) {
    Content.Source missing =
        () -> {
          throw new Damage(reason + MessageStore.REMEDY);
        };
    members.add(new Member(path + Part.THE_REST, missing));
  }

  @Override
  public @Nullable Member next() {
    return members.poll();
  }

  @Override
  public boolean isMailbox() {
    return true;
  }

  @Override
  public void close() throws IOException {
    store.close();
  }
}
