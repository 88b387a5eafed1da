package dev.warren.authoring.model;

import dev.warren.authoring.source.Nodes;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/**
 * What some YAML says under today's properties, without its layout and comments.
 *
 * @param words every word of its values, among which are the names of the declarations that it uses
 */
public record Digest(String content, Set<String> words) {

    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}_]+");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{[^{}]*}}");
    private static final String ANY_CONFIGURATION = "routeConfigurationId";
    /** The step that finds its beans by their type. */
    private static final String ANY_BEAN = "transacted";

    public static Digest of(List<Node> nodes, CamelContext context) {
        StringBuilder content = new StringBuilder();
        Set<String> words = new HashSet<>();
        nodes.forEach(node -> add(node, context, content, words));
        return new Digest(content.toString(), words);
    }

    /** Whether this may use the declaration. It errs towards yes. */
    public boolean mayUse(Declaration declaration) {
        return words.containsAll(split(declaration.name()))
                || (declaration.kind() == Declaration.Kind.CONFIGURATION && words.contains(ANY_CONFIGURATION))
                || (declaration.kind() == Declaration.Kind.BEAN && words.contains(ANY_BEAN));
    }

    private static void add(Node node, CamelContext context, StringBuilder content, Set<String> words) {
        content.append('(');
        if (node instanceof ScalarNode scalar) {
            String value = resolve(scalar.getValue(), context);
            content.append(value.length()).append(':').append(value);
            words.addAll(split(value));
        }
        Nodes.items(node).forEach(item -> add(item, context, content.append('-'), words));
        for (NodeTuple entry : Nodes.entries(node)) {
            if (Nodes.key(entry).equals(ANY_CONFIGURATION) || Nodes.key(entry).equals(ANY_BEAN)) {
                words.add(Nodes.key(entry));
            }
            add(entry.getValueNode(), context, content.append(Nodes.key(entry)), words);
        }
        content.append(')');
    }

    private static List<String> split(String text) {
        return BETWEEN_WORDS.splitAsStream(text).filter(word -> !word.isEmpty()).toList();
    }

    /** Text with a placeholder that cannot be filled, such as a template's parameter, is filled piece by piece. */
    private static String resolve(String text, CamelContext context) {
        if (!text.contains("{{")) {
            return text;
        }
        return fill(text, context)
                .orElseGet(() -> PLACEHOLDER
                        .matcher(text)
                        .replaceAll(one -> Matcher.quoteReplacement(
                                fill(one.group(), context).orElse(one.group()))));
    }

    private static Optional<String> fill(String text, CamelContext context) {
        try {
            return Optional.ofNullable(context.resolvePropertyPlaceholders(text));
        } catch (IllegalArgumentException missing) {
            return Optional.empty();
        }
    }
}
