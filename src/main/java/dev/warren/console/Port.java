package dev.warren.console;

import java.util.Optional;

/** Reads a TCP port as a user writes it. */
public final class Port {
    private static final int HIGHEST = 65_535;

    /** What is valid, in words for a refusal. */
    public static final String RANGE = "a port up to " + HIGHEST;

    private Port() {}

    /** The port, which may be 0, or nothing if the text is not one. */
    public static Optional<Integer> parse(String text) {
        return Optional.of(text)
                .filter(digits -> digits.matches("\\d{1,5}"))
                .map(Integer::valueOf)
                .filter(port -> port <= HIGHEST);
    }
}
