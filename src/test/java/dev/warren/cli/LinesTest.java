package dev.warren.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinesTest {

    @ParameterizedTest
    @ValueSource(strings = {"a\n你好\n", "a\n你好", "\uFEFFa\r\n你好\r\n", "a\r你好\r", "\uFEFF\n\na\n\r\n你好\n\n"})
    void textAsPeopleSaveItGivesTheSameLines(String text) throws IOException {
        assertThat(all(text.getBytes(StandardCharsets.UTF_8))).containsExactly("a", "你好");
    }

    @Test
    void aLineMayOutgrowTheBuffer() throws IOException {
        String line = "é".repeat(100_000);

        assertThat(all(("a\n" + line + "\nb").getBytes(StandardCharsets.UTF_8))).containsExactly("a", line, "b");
    }

    @Test
    void anotherEncodingIsRefusedByLine() {
        assertThatThrownBy(() -> all("a\r\n\r\ncafé\r\n".getBytes(StandardCharsets.ISO_8859_1)))
                .hasMessageStartingWith("Line 3 is not UTF-8");
        assertThatThrownBy(() -> all("a\n".getBytes(StandardCharsets.UTF_16LE)))
                .hasMessageStartingWith("Line 1 is not UTF-8");
    }

    @Test
    void aLinePastTheLimitIsRefused() {
        assertThatThrownBy(() -> all(new byte[Lines.LONGEST + 1])).hasMessageContaining("longer than 16 MiB");
    }

    private static List<String> all(byte[] input) throws IOException {
        Lines lines = new Lines(new ByteArrayInputStream(input));
        List<String> all = new ArrayList<>();
        for (byte[] line = lines.next(); line != null; line = lines.next()) {
            all.add(new String(line, StandardCharsets.UTF_8));
        }
        return all;
    }
}
