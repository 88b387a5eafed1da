package dev.warren.docs;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A code block of a page that quotes a file. It follows a comment with the file's path from the project's root:
 * {@code <!-- from: routes/hello.camel.yaml -->}. A line of {@code # ...} or {@code // ...} stands for lines left out.
 */
record Snippet(Path page, Path file, String text) {
    private static final Pattern QUOTE = Pattern.compile("(?ms)^<!-- from: (\\S+) -->\\s*^```\\w*\\R(.*?)^```");
    private static final Pattern GAP = Pattern.compile("(?m)^ *(#|//) \\.\\.\\.$");

    static List<Snippet> in(Path page, String markdown) {
        return QUOTE.matcher(markdown)
                .results()
                .map(quote -> new Snippet(page, Path.of(quote.group(1)), quote.group(2)))
                .toList();
    }

    /** Whether the source has the quoted parts in this order, each moved left or right as a whole at most. */
    boolean isPartOf(String source) {
        List<String> rest = lines(source);
        for (String part : GAP.split(text)) {
            List<String> wanted = lines(part);
            int at = indexOf(wanted, rest);
            if (at < 0) {
                return false;
            }
            rest = rest.subList(at + wanted.size(), rest.size());
        }
        return !text.isBlank();
    }

    private static int indexOf(List<String> wanted, List<String> lines) {
        for (int at = 0; at + wanted.size() <= lines.size(); at++) {
            if (flush(lines.subList(at, at + wanted.size())).equals(flush(wanted))) {
                return at;
            }
        }
        return -1;
    }

    private static List<String> lines(String text) {
        return text.lines().filter(line -> !line.isBlank()).toList();
    }

    private static String flush(List<String> lines) {
        return String.join("\n", lines).stripIndent();
    }

    @Override
    public String toString() {
        return page + " quoting " + file;
    }
}
