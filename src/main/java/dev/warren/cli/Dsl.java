package dev.warren.cli;

import picocli.CommandLine.Option;

/** The choice between a scenario's twins, mixed into the commands that run scenarios. */
final class Dsl {
    private enum Language {
        YAML,
        JAVA
    }

    @Option(names = "--dsl", paramLabel = "yaml|java", description = "Which twin of a scenario runs (default: yaml).")
    private Language language = Language.YAML;

    boolean isJava() {
        return language == Language.JAVA;
    }
}
