package dev.warren.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandSettingsTest {
    @TempDir
    Path folder;

    @Test
    void theCommandLineOverridesTheFileAndThatTheShippedSettings() throws IOException {
        Files.writeString(
                folder.resolve(CommandSettings.FILE), "hello.queue=file\nwork.queue=file\ncamel.main.name=mine\n");

        try (Application application = new Application(new CommandSettings(Map.of("hello.queue", "given"), folder))) {
            assertThat(application
                            .context()
                            .resolvePropertyPlaceholders("{{hello.queue}} {{work.queue}} {{rpc.queue}}"))
                    .isEqualTo("given file rpc_queue");
            assertThat(application.context().getName()).isEqualTo("mine");
        }
    }

    @Test
    void oneSettingDeclaresAsTheOlderTutorialsDo() {
        String queues =
                "{{hello.queue-type}} {{hello.durable}}, {{work.queue-type}} {{work.durable}}, {{rpc.queue-type}} {{rpc.durable}}";

        try (Application today = new Application(new CommandSettings(Map.of(), folder));
                Application older = new Application(new CommandSettings(Map.of("queues.type", "classic"), folder))) {
            assertThat(today.context().resolvePropertyPlaceholders(queues))
                    .isEqualTo("quorum true, quorum true, quorum true");
            assertThat(older.context().resolvePropertyPlaceholders(queues))
                    .isEqualTo("classic false, classic true, classic false");
        }
    }

    @Test
    void camelSeeksPluginsWhereWarrenIs() {
        try (Application application = new Application(new CommandSettings(Map.of(), folder))) {
            assertThat(application.context().getApplicationContextClassLoader())
                    .isSameAs(Warren.class.getClassLoader());
        }
    }

    @Test
    void aProfilesFileOverridesThePlainOne() throws IOException {
        Files.writeString(folder.resolve(CommandSettings.FILE), "camel.main.profile=prod\nhello.queue=plain\n");
        Files.writeString(folder.resolve("application-prod.properties"), "hello.queue=prod\n");

        assertThat(new CommandSettings(Map.of(), folder).get("hello.queue")).contains("prod");
    }

    @Test
    void readsAFileAsWindowsSavesIt() throws IOException {
        Files.writeString(
                folder.resolve(CommandSettings.FILE), "\uFEFFhello.queue=你好 \r\n\r\n# 注释\r\nwork.prefetch = 5\t\r\n");
        CommandSettings settings = new CommandSettings(Map.of(), folder);

        assertThat(settings.get("hello.queue")).contains("你好");
        assertThat(settings.get("work.prefetch")).contains("5");
    }

    @Test
    void refusesAFileInAnotherEncoding() throws IOException {
        Files.writeString(folder.resolve(CommandSettings.FILE), "hello.queue=café", ISO_8859_1);

        assertThatThrownBy(() -> new CommandSettings(Map.of(), folder))
                .hasMessageContainingAll(CommandSettings.FILE, "UTF-8");
    }

    @Test
    void theCamelSettingsOfOneContextDoNotReachTheNext() {
        CommandSettings settings = new CommandSettings(Map.of(), folder);

        try (Application first = new Application(settings.with(Map.of("camel.main.name", "first")));
                Application next = new Application(settings)) {
            assertThat(first.context().getName()).isEqualTo("first");
            assertThat(next.context().getName()).isNotEqualTo("first");
        }
    }
}
