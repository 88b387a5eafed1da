package dev.warren.authoring;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.warren.authoring.source.Folder;
import dev.warren.authoring.source.Source;
import dev.warren.authoring.testing.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Files as people really save them, and files that no one should be able to load. */
class ReadingTest {
    private static final String ROUTE = """
            - route:
                id: 问候
                from:
                  uri: direct:in
                  steps:
                    - setBody:
                        simple: |-
                          你好 ${body}
                          再见 🐇
            """;
    private static final String TEST = """
            - test: 打招呼
              send:
                - route: 问候
                  body: 世界
                  reply: "你好 世界\\n再见 🐇"
            """;

    @TempDir
    Path root;

    static Stream<Named<Function<String, byte[]>>> savings() {
        return Stream.of(
                Named.of("clean", text -> text.getBytes(UTF_8)),
                Named.of("CRLF", text -> text.replace("\n", "\r\n").getBytes(UTF_8)),
                Named.of("BOM", text -> ("\uFEFF" + text).getBytes(UTF_8)),
                Named.of("UTF-16", text -> text.getBytes(UTF_16)),
                Named.of("no last line end", text -> text.strip().getBytes(UTF_8)),
                Named.of("comments", text -> ("\n# 注释\n---\n\n" + text + "\n\n# end\n").getBytes(UTF_8)));
    }

    @ParameterizedTest
    @MethodSource("savings")
    void givesTheSameResultHoweverAFileIsSaved(Function<String, byte[]> saving) throws IOException {
        Files.write(root.resolve("greet.yml"), saving.apply(ROUTE));
        Files.write(root.resolve("greet.test.YML"), saving.apply(TEST));

        assertThat(new Workspace(root).check()).isEmpty();
        assertThat(new Workspace(root).test()).singleElement().satisfies(result -> {
            assertThat(result.details()).isEmpty();
            assertThat(result.outcome()).isEqualTo(Result.Outcome.PASSED);
            assertThat(result.name()).isEqualTo("打招呼");
        });
    }

    static Stream<Arguments> refusals() {
        StringBuilder laughs = new StringBuilder("- &a0 [ha, ha]\n");
        for (int i = 1; i < 60; i++) {
            laughs.append("- &a%d [*a%d, *a%d]\n".formatted(i, i - 1, i - 1));
        }
        return Stream.of(
                arguments("4:1: error: a tab", ROUTE.replace("      uri", "\turi")),
                arguments(
                        "3:5: error: duplicate key 'id', first on line 2", ROUTE.replace("from:", "id: x\n    from:")),
                arguments("5:6: error: this does not line up", ROUTE.replace("      steps", "     steps")),
                arguments(
                        "5:13: error: mapping values are not allowed here; check the indent",
                        ROUTE.replace(" steps", "  steps")),
                arguments(
                        "5:5: error: unknown key 'steps' here; check its indent",
                        ROUTE.replace("      steps", "    steps")),
                arguments("7:11: error: 'simple' stands beside 'setBody'", ROUTE.replace("  simple", "simple")),
                arguments(
                        "4:12: error: a value that starts with '{{' needs quotes",
                        ROUTE.replace("direct:in", "{{in}}")),
                arguments("1:1: error: this is a Markdown code fence", "```yaml\n" + ROUTE + "```\n"),
                arguments("2:8: error: a no-break space", ROUTE.replace("id: ", "id:\u00A0")),
                arguments("1:1: error: a route file is a list", "route:\n  id: x\n"),
                arguments("10:1: error: a file holds one YAML document", ROUTE + "---\n" + ROUTE),
                arguments("2:9: error: YAML does not allow the character U+0000", ROUTE.replace("问", "\0")),
                arguments("1:1: error: the file is over the limit of 2 MB", ROUTE + "#".repeat(Source.MAX_BYTES)),
                arguments("1:201: error: nested deeper than the limit of 200", "[".repeat(1_000_000)),
                arguments("through aliases", "- &self [*self]"),
                arguments("with its aliases written out", laughs.toString()));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("refusals")
    void namesTheLineAndTheCause(String expected, String text) {
        assertThat(new Workspace(root).save("r.yaml", text).check())
                .singleElement()
                .asString()
                .contains(expected);
    }

    @Test
    void namesTheLineThatIsNotUtf8() throws IOException {
        Files.writeString(root.resolve("r.yaml"), "# one\n# café\n", ISO_8859_1);

        assertThat(new Workspace(root).check())
                .containsExactly("r.yaml:2:6: error: this is not UTF-8 text; save the file as UTF-8");
    }

    @Test
    void findsRoutesInSubfoldersButNotWhatEditorsLeave() throws IOException {
        Workspace workspace = new Workspace(root);
        List.of("a.yaml", "sub/b.yml", "a.test.yaml", "a.yaml~", ".a.yaml.swp", ".#a.yaml", "#a.yaml#", "..data/c.yaml")
                .forEach(name -> workspace.save(name, ""));
        Files.createSymbolicLink(root.resolve("sub/loop"), root);

        assertThat(workspace.folder().routes())
                .map(Folder.File::name)
                .containsExactly(root + "/a.yaml", root + "/sub/b.yml");
    }
}
