package dev.warren.component;

import java.util.List;

/** The rule of a topic exchange: {@code *} stands for one word of a key, and {@code #} for any number. */
public final class TopicPattern {

    private TopicPattern() {}

    /** Whether a binding with that pattern takes a message with that key. */
    public static boolean matches(String pattern, String key) {
        List<String> words = words(key);
        // matched[n]: the pattern so far matches exactly the first n words.
        boolean[] matched = new boolean[words.size() + 1];
        matched[0] = true;
        for (String part : words(pattern)) {
            boolean[] next = new boolean[matched.length];
            for (int n = 0; n < next.length; n++) {
                next[n] = part.equals("#")
                        ? matched[n] || (n > 0 && next[n - 1])
                        : n > 0 && matched[n - 1] && (part.equals("*") || part.equals(words.get(n - 1)));
            }
            matched = next;
        }
        return matched[words.size()];
    }

    private static List<String> words(String key) {
        return key.isEmpty() ? List.of() : List.of(key.split("\\.", -1));
    }
}
