package dev.warren.authoring.source;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.composer.Composer;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Parses YAML into nodes that know their place, and that can be walked without fear of their size or depth. */
public final class Yaml {

    public static final int MAX_DEPTH = 200;

    private static final int MAX_EXPANDED_LENGTH = 2 * Source.MAX_BYTES;
    private static final String TOO_DEEP = "nested deeper than the limit of " + MAX_DEPTH + " levels";
    /** One in an indent, or beside the colon of a key. */
    private static final Pattern NO_BREAK_SPACE = Pattern.compile("(?m)^[ -]*+([\\w.-]++:?)?\\xA0");

    private long expandedLength;

    private Yaml() {}

    /**
     * The file's document, or nothing if it has only comments and blank lines.
     *
     * @throws InvalidFileException if it is not YAML, repeats a key or is past a limit
     */
    public static Optional<Node> parse(Source source) {
        // One buffer for the whole text: the reader copies a long value again for each buffer that it spans.
        LoadSettings settings = LoadSettings.builder()
                .setLabel(source.name())
                .setBufferSize(source.text().length() + 1)
                .setMaxAliasesForCollections(Integer.MAX_VALUE)
                .setAllowNonScalarKeys(true)
                .build();
        try {
            Optional<Node> root = new Composer(settings, new ShallowParser(settings, source)).getSingleNode();
            root.ifPresent(node -> new Yaml().inspect(node, 0));
            return root.filter(node -> !Nodes.isNull(node));
        } catch (MarkedYamlEngineException e) {
            throw explain(source, e);
        } catch (ReaderException e) {
            throw new InvalidFileException(
                    source.positionOf(e.getCodePoint()),
                    "YAML does not allow the character U+%04X; save the file as UTF-8 text"
                            .formatted(e.getCodePoint()));
        } catch (YamlEngineException e) {
            throw new InvalidFileException(Position.startOf(source.name()), String.valueOf(e.getMessage()));
        }
    }

    private static InvalidFileException explain(Source source, MarkedYamlEngineException e) {
        Position at = e.getProblemMark().map(Position::of).orElse(Position.startOf(source.name()));
        String line = source.text().lines().skip(at.line() - 1L).findFirst().orElse("");
        String problem = e.getProblem();
        if (line.matches("[ -]*\t.*") || problem.contains("(TAB)")) {
            return new InvalidFileException(at, "a tab, where YAML allows only spaces");
        }
        if (line.startsWith("```")) {
            return new InvalidFileException(at, "this is a Markdown code fence; remove the lines that start with ```");
        }
        Matcher pasted = NO_BREAK_SPACE.matcher(source.text());
        if (pasted.find() && source.positionAt(pasted.end() - 1).line() <= at.line()) {
            return new InvalidFileException(
                    source.positionAt(pasted.end() - 1), "a no-break space, as from a web page; type a plain space");
        }
        if (problem.contains("<block end>") || problem.contains("expected '<document start>'")) {
            return new InvalidFileException(
                    at, "this does not line up with the lines above; check its indent and quotes");
        }
        if (problem.contains("are not allowed here")) {
            return new InvalidFileException(at, problem + "; check the indent, or quote a value that holds ': '");
        }
        if (problem.contains("another document")) {
            return new InvalidFileException(at, "a file holds one YAML document; remove this '---'");
        }
        return new InvalidFileException(
                at,
                e.getContextMark()
                        .map(mark -> problem + " " + e.getContext() + " from line " + (mark.getLine() + 1))
                        .orElse(problem));
    }

    private void inspect(Node node, int depth) {
        expandedLength += 1 + Nodes.text(node).length();
        if (expandedLength > MAX_EXPANDED_LENGTH) {
            throw new InvalidFileException(node, "with its aliases written out, the file is over the limit of 4 MB");
        }
        if (depth > MAX_DEPTH) {
            throw new InvalidFileException(node, TOO_DEEP + ", through aliases");
        }
        Map<String, Node> keys = new HashMap<>();
        for (NodeTuple entry : Nodes.entries(node)) {
            if (!(entry.getKeyNode() instanceof ScalarNode key)) {
                throw new InvalidFileException(node, "a value that starts with '{{' needs quotes, and a key is text");
            }
            Node first = keys.put(key.getValue(), key);
            if (first != null) {
                throw new InvalidFileException(
                        key,
                        "duplicate key '%s', first on line %d"
                                .formatted(key.getValue(), Position.of(first).line()));
            }
            expandedLength += key.getValue().length();
        }
        Nodes.children(node).forEach(child -> inspect(child, depth + 1));
    }

    /** Refuses deep nesting before the composer, which recurses, can run out of stack. */
    private static final class ShallowParser extends ParserImpl {

        private int depth;

        ShallowParser(LoadSettings settings, Source source) {
            super(settings, new StreamReader(settings, source.text()));
        }

        @Override
        public Event next() {
            Event event = super.next();
            if (event instanceof CollectionEndEvent) {
                depth--;
            } else if (event instanceof CollectionStartEvent && ++depth > MAX_DEPTH) {
                throw new InvalidFileException(Position.of(event.getStartMark().orElseThrow()), TOO_DEEP);
            }
            return event;
        }
    }
}
