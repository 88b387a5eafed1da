package dev.warren.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the README and every page under docs/ true to the files that they quote and link to. */
class PagesTest {
    private static final Pattern LOCAL_LINK = Pattern.compile("]\\((?!\\w+:)([^)#\\s]+)[^)]*\\)");

    static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.walk(Path.of("docs"))) {
            return Stream.concat(Stream.of(Path.of("README.md")), docs.sorted())
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList();
        }
    }

    static List<Snippet> snippets() throws IOException {
        List<Snippet> all = new ArrayList<>();
        for (Path page : pages()) {
            String markdown = Files.readString(page);
            List<Snippet> found = Snippet.in(page, markdown);
            assertThat(markdown.lines().filter(line -> line.startsWith("<!-- from:")))
                    .as("a code block after each 'from:' comment of %s", page)
                    .hasSameSizeAs(found);
            all.addAll(found);
        }
        return all;
    }

    @ParameterizedTest
    @MethodSource("snippets")
    void aSnippetIsInItsFile(Snippet snippet) throws IOException {
        assertThat(snippet.isPartOf(Files.readString(snippet.file())))
                .withFailMessage("%s has what the file does not:%n%s", snippet, snippet.text())
                .isTrue();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksLeadToFiles(Path page) throws IOException {
        assertThat(LOCAL_LINK.matcher(Files.readString(page)).results().map(link -> page.resolveSibling(link.group(1))))
                .allSatisfy(target -> assertThat(target).exists());
    }

    @Test
    void aSnippetMayLeaveLinesOutButNotChangeThem() {
        String source = "  a:\n    b: 1\n\n    c: 2\n    d: 3\n";

        assertThat(snippet("a:\n  b: 1\n  # ...\n  d: 3\n").isPartOf(source)).isTrue();
        assertThat(snippet("a:\n  b: 2\n").isPartOf(source)).isFalse();
        assertThat(snippet("a:\nb: 1\n").isPartOf(source)).isFalse();
        assertThat(snippet("b: 1\nd: 3\n").isPartOf(source)).isFalse();
        assertThat(snippet("d: 3\n# ...\nb: 1\n").isPartOf(source)).isFalse();
    }

    private static Snippet snippet(String text) {
        return Snippet.in(Path.of("page.md"), "<!-- from: a.yaml -->\n```yaml\n" + text + "```\n")
                .get(0);
    }
}
