package dev.warren.authoring.check;

import dev.warren.authoring.source.Nodes;
import dev.warren.authoring.source.Problem;
import dev.warren.authoring.source.Spelling;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.camel.util.StringHelper;
import org.apache.camel.util.json.JsonObject;
import org.apache.camel.util.json.Jsoner;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * Camel's JSON schema for YAML routes. Camel's loader accepts more than the schema does, so this is asked only about
 * what the loader has refused: the loader stops at the first mistake, and does not say what was meant.
 */
final class Schema {

    private static final JsonObject ITEM = load();
    private static final JsonObject DEFINITIONS = ITEM.getMap("definitions");

    private Schema() {}

    /** The mistakes in one item of a route file. */
    static List<Problem> explain(Node item) {
        List<Problem> problems = new ArrayList<>();
        walk(item, "an item of a route file", List.of(ITEM), problems);
        return problems;
    }

    private static void walk(Node node, String name, List<JsonObject> schemas, List<Problem> problems) {
        List<JsonObject> forms = new ArrayList<>();
        schemas.forEach(schema -> expand(schema, forms));
        Set<String> types = forms.stream()
                .map(form -> form.containsKey("properties") ? "object" : form.getString("type"))
                .filter(Objects::nonNull)
                .map(type -> type.equals("object") ? "keys" : type.equals("array") ? "a list" : "a single value")
                .collect(Collectors.toSet());
        String found =
                node instanceof MappingNode ? "keys" : node instanceof SequenceNode ? "a list" : "a single value";
        if (!types.isEmpty() && !types.contains(found)) {
            String wanted = types.stream().sorted().collect(Collectors.joining(" or "));
            problems.add(Problem.error(
                    node,
                    "%s takes %s, but has %s; check the indent and the dashes"
                            .formatted(name, wanted, Nodes.isNull(node) ? "nothing" : found)));
            return;
        }
        List<JsonObject> items = parts(forms, "items");
        Nodes.items(node).forEach(item -> walk(item, "an item of " + name, items, problems));
        walkKeys(node, forms, problems);
        for (NodeTuple option :
                Nodes.value(node, "parameters").map(Nodes::entries).orElse(List.of())) {
            if (option.getValueNode() instanceof SequenceNode) {
                problems.add(Problem.error(
                        option.getValueNode(),
                        "'" + Nodes.key(option) + "' takes a single value; write several with commas, as in a,b"));
            }
        }
    }

    private static void walkKeys(Node node, List<JsonObject> forms, List<Problem> problems) {
        Map<String, List<JsonObject>> known = new HashMap<>();
        for (JsonObject properties : parts(forms, "properties")) {
            properties.forEach((key, schema) ->
                    known.computeIfAbsent(key, unused -> new ArrayList<>()).add((JsonObject) schema));
        }
        if (known.isEmpty()) {
            return;
        }
        List<NodeTuple> entries = Nodes.entries(node);
        boolean single = forms.stream().anyMatch(form -> form.containsKey("maxProperties"));
        if (single && entries.size() > 1) {
            String second = Nodes.key(entries.get(1));
            problems.add(Problem.error(
                    entries.get(1).getKeyNode(),
                    "'%s' stands beside '%s'; indent it further, or start a new item with '- '"
                            .formatted(second, Nodes.key(entries.get(0)))));
            return;
        }
        for (NodeTuple entry : entries) {
            String key = Nodes.key(entry);
            List<JsonObject> schemas = known.get(single ? key : StringHelper.dashToCamelCase(key));
            if (schemas == null) {
                String hint = Spelling.hint(key, known.keySet());
                String advice = hint.isEmpty() && !single ? " here; check its indent" : hint;
                problems.add(Problem.error(
                        entry.getKeyNode(), "unknown " + (single ? "step" : "key") + " '" + key + "'" + advice));
            } else {
                walk(entry.getValueNode(), "'" + key + "'", schemas, problems);
            }
        }
    }

    /** A schema, and every alternative that it refers to. */
    private static void expand(JsonObject schema, List<JsonObject> forms) {
        if (forms.contains(schema)) {
            return;
        }
        forms.add(schema);
        String reference = schema.getString("$ref");
        if (reference != null) {
            expand(DEFINITIONS.getMap(StringHelper.afterLast(reference, "/")), forms);
        }
        for (String alternatives : List.of("oneOf", "anyOf")) {
            if (schema.get(alternatives) instanceof List<?> list) {
                list.forEach(alternative -> expand((JsonObject) alternative, forms));
            }
        }
    }

    private static List<JsonObject> parts(List<JsonObject> forms, String keyword) {
        return forms.stream()
                .filter(form -> form.containsKey(keyword))
                .map(form -> (JsonObject) form.get(keyword))
                .toList();
    }

    private static JsonObject load() {
        try (InputStream in = Objects.requireNonNull(Schema.class.getResourceAsStream("/schema/camelYamlDsl.json"))) {
            return Jsoner.deserialize(new String(in.readAllBytes(), StandardCharsets.UTF_8), new JsonObject())
                    .getMap("items");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
