package dev.warren.bench;

import java.util.Locale;

/** Who is timed. {@link Commands} says how each is started. */
enum Contender {
    WARREN_YAML,
    WARREN_JAVA,
    /** The YAML route with a tenth of the messages. */
    WARREN_TENTH,
    /** The YAML route with metrics, and the console's page polling. */
    WARREN_CONSOLE,
    /** A command, with a class-data archive. */
    WARREN_ARCHIVE,
    STOCK,
    STOCK_16,
    STOCK_ARCHIVE,
    CLOUD_STREAM,
    BARE,
    PERFTEST;

    boolean isWarren() {
        return name().startsWith("WARREN");
    }

    boolean hasArchive() {
        return this == WARREN_ARCHIVE || this == STOCK_ARCHIVE;
    }

    int consumers() {
        return this == STOCK_16 ? 16 : 1;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
