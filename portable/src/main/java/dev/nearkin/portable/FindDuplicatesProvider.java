package dev.nearkin.portable;

import static dev.nearkin.portable.ProviderSetting.DOMAIN_FIELD;
import static dev.nearkin.portable.ProviderSetting.ID_FIELD;
import static dev.nearkin.portable.ProviderSetting.ORDER_FIELD;
import static dev.nearkin.portable.ProviderSetting.TEXT_FIELD;
import static dev.nearkin.portable.ProviderSetting.VERSION_FIELD;

import dev.nearkin.transforms.Duplicates;
import dev.nearkin.transforms.FindDuplicates;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.rows.RowFields;
import dev.nearkin.transforms.rows.RowFields.Role;
import java.util.List;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.transforms.SchemaTransform;
import org.apache.beam.sdk.schemas.transforms.SchemaTransformProvider;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionRowTuple;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptor;

/** {@link FindDuplicates} over rows of any schema, with flat rows for its results and pairs. */
public final class FindDuplicatesProvider implements SchemaTransformProvider {
  private static final String RESULTS = "results";
  private static final String PAIRS = "pairs";

  @Override
  public String identifier() {
    return "beam:schematransform:dev.nearkin:find_duplicates:v1";
  }

  @Override
  public String description() {
    return "Groups rows whose texts are the same or nearly so. Gives each row's groups and pivots"
        + " as results, and the verified matches behind them as pairs.";
  }

  @Override
  public Schema configurationSchema() {
    return ProviderSetting.schema(ProviderSetting.ofFinding());
  }

  @Override
  public List<String> inputCollectionNames() {
    return List.of("input");
  }

  @Override
  public List<String> outputCollectionNames() {
    return List.of(RESULTS, PAIRS);
  }

  @Override
  public SchemaTransform from(Row configuration) {
    return new FindInRows(new GivenSettings(configuration, ProviderSetting.ofFinding()));
  }

  private static final class FindInRows extends SchemaTransform {
    private static final long serialVersionUID = 1L;

    private final transient GivenSettings settings;
    private final Profile profile;

    FindInRows(GivenSettings settings) {
      this.settings = settings;
      profile = settings.profile();
    }

    @Override
    public PCollectionRowTuple expand(PCollectionRowTuple input) {
      PCollection<Row> rows = settings.rowsOf(input);
      RowFields fields = fieldsOf(rows.getSchema());
      PCollection<Document> documents =
          rows.apply(
              "Documents",
              MapElements.into(TypeDescriptor.of(Document.class)).via(fields::document));
      Duplicates found =
          settings.sharded(rows.getPipeline(), () -> documents.apply(FindDuplicates.with(profile)));
      return PCollectionRowTuple.of(RESULTS, FlatRows.ofResults(found.results()))
          .and(PAIRS, FlatRows.ofEdges(found.edges()));
    }

    private RowFields fieldsOf(Schema schema) {
      RowFields fields = RowFields.defaults();
      fields = name(fields, Role.ID, ID_FIELD);
      fields = name(fields, Role.TEXT, TEXT_FIELD);
      fields = name(fields, Role.DOMAIN, DOMAIN_FIELD);
      fields = name(fields, Role.VERSION, VERSION_FIELD);
      fields = name(fields, Role.ORDER, ORDER_FIELD);
      return fields.in(schema);
    }

    private RowFields name(RowFields fields, Role role, ProviderSetting setting) {
      return settings.with(setting, String.class, fields, (all, name) -> all.with(role, name));
    }
  }
}
