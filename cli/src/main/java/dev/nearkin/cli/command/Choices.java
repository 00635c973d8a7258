package dev.nearkin.cli.command;

import dev.nearkin.cli.output.ListingFormat;
import dev.nearkin.pipelines.ledger.LabelChanges;
import dev.nearkin.server.access.Permission;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an option that names a constant, and lists the choices as they are typed. */
final class Choices<E extends Enum<E>> implements ITypeConverter<E> {
  static final String LEVELS = "exact|text|near|concept";

  private final Class<E> type;

  Choices(Class<E> type) {
    this.type = type;
  }

  /** Makes the options of these types, in all of a root's commands, read this way. */
  static void register(CommandLine root) {
    root.registerConverter(Level.class, new Choices<>(Level.class))
        .registerConverter(ListingFormat.class, new Choices<>(ListingFormat.class))
        .registerConverter(Permission.class, new Choices<>(Permission.class))
        .registerConverter(ReportCommand.Form.class, new Choices<>(ReportCommand.Form.class))
        .registerConverter(TableOutput.Form.class, new Choices<>(TableOutput.Form.class))
        .registerConverter(LabelChanges.Which.class, new Choices<>(LabelChanges.Which.class))
        .registerConverter(Status.class, new Choices<>(Status.class));
  }

  @Override
  public E convert(String value) {
    List<String> names = new ArrayList<>();
    for (E choice : type.getEnumConstants()) {
      if (choice.name().equalsIgnoreCase(value)) {
        return choice;
      }
      names.add(choice.name().toLowerCase(Locale.ROOT));
    }
    throw new TypeConversionException(
        "\"" + value + "\" is not one of: " + String.join(", ", names));
  }
}
