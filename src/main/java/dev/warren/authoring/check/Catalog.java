package dev.warren.authoring.check;

import dev.warren.authoring.model.Reasons;
import dev.warren.authoring.source.Spelling;
import java.util.List;
import java.util.Optional;
import org.apache.camel.catalog.CamelCatalog;
import org.apache.camel.catalog.DefaultCamelCatalog;
import org.apache.camel.tooling.model.ArtifactModel;
import org.apache.camel.tooling.model.ComponentModel;
import org.jspecify.annotations.Nullable;

/** Camel's catalog. It only explains what Camel has refused, so a start with no mistake never loads it. */
final class Catalog {

    private final CamelCatalog catalog = new DefaultCamelCatalog();

    String missingComponent(String scheme) {
        List<String> names = catalog.findComponentNames();
        return missing("component", scheme, names.contains(scheme) ? catalog.componentModel(scheme) : null, names);
    }

    String missingLanguage(String name) {
        return missing("language", name, catalog.languageModel(name), catalog.findLanguageNames());
    }

    String missingDataFormat(String name) {
        return missing("data format", name, catalog.dataFormatModel(name), catalog.findDataFormatNames());
    }

    Optional<ComponentModel> component(String scheme) {
        return Optional.ofNullable(catalog.componentModel(scheme));
    }

    private String missing(String kind, String name, @Nullable ArtifactModel<?> model, List<String> names) {
        if (model != null) {
            return "the %s '%s' is not on the classpath; add %s:%s:%s%s"
                    .formatted(
                            kind, name, model.getGroupId(), model.getArtifactId(), model.getVersion(), Reasons.TO_LIB);
        }
        String hint = name.equals("rabbitmq") ? "; did you mean 'spring-rabbitmq'?" : Spelling.hint(name, names);
        return "the %s '%s' is not on the classpath, nor known to Camel %s%s"
                .formatted(kind, name, catalog.getCatalogVersion(), hint);
    }
}
