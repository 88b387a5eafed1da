package dev.warren.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PrintableTest {
    @Test
    void spellsOutWhatWouldDriveTheTerminal() {
        assertThat(Printable.text("\u001b[2Ja\rb\u009b")).isEqualTo("\\x1b[2Ja\\x0db\\x9b");
        assertThat(Printable.text("a" + (char) 0x202e + "b")).isEqualTo("a\\u202eb");
    }

    @Test
    void keepsOrdinaryText() {
        String text = "你好\t$1 \\ password=mine\r\nnext\n";

        assertThat(Printable.text(text)).isEqualTo(text);
    }

    @Test
    void hidesPasswordsInMessages() {
        assertThat(Printable.message("at amqp://ann:p@ss/word@host/v and sql:x?password=s3cret&user=ann"))
                .isEqualTo("at amqp://ann:xxxxxx@host/v and sql:x?password=xxxxxx&user=ann");
    }
}
