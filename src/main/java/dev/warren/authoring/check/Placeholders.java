package dev.warren.authoring.check;

import dev.warren.authoring.model.Reasons;
import dev.warren.authoring.source.Nodes;
import dev.warren.authoring.source.Problem;
import dev.warren.authoring.source.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.snakeyaml.engine.v2.nodes.Node;

/** Finds the property placeholders that cannot be filled. */
final class Placeholders {

    /** Keys under which Camel fills nothing, or fills from a template's parameters too. */
    private static final Set<String> UNFILLED = Set.of("description", "note", "routeTemplate", "script");

    private static final Pattern MISSING = Pattern.compile("Property with key \\[(.*?)] not found");
    private static final Pattern NO_VARIABLE = Pattern.compile("Property with key \\[env:(.*?)] using function");

    private Placeholders() {}

    static List<Problem> check(Node item, CamelContext context) {
        List<Problem> problems = new ArrayList<>();
        for (Node value : Nodes.scalars(item, UNFILLED::contains)) {
            if (Nodes.text(value).contains("{{")) {
                try {
                    context.resolvePropertyPlaceholders(Nodes.text(value));
                } catch (IllegalArgumentException e) {
                    problems.add(Problem.error(value, explain(Reasons.reason(e), context)));
                }
            }
        }
        return problems;
    }

    static String explain(String reason, CamelContext context) {
        Matcher variable = NO_VARIABLE.matcher(reason);
        if (variable.find()) {
            return "the environment variable " + variable.group(1) + " is not set";
        }
        Matcher missing = MISSING.matcher(reason);
        if (!missing.find()) {
            return reason;
        }
        String key = missing.group(1);
        String hint = Spelling.hint(
                key, context.getPropertiesComponent().loadProperties().stringPropertyNames());
        return "the property '" + key + "' is not set" + (hint.isEmpty() ? "; add it to application.properties" : hint);
    }
}
