package dev.warren.scenarios;

import java.util.Collection;
import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.RoutesBuilder;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;

/** The two ways in which each scenario is written. */
enum Twin {
    JAVA,
    YAML;

    Collection<RoutesBuilder> routes(CamelContext context, String scenario, RoutesBuilder java) throws Exception {
        return this == JAVA
                ? List.of(java)
                : PluginHelper.getRoutesLoader(context)
                        .findRoutesBuilders(
                                ResourceHelper.resolveResource(context, "file:routes/" + scenario + ".camel.yaml"));
    }
}
