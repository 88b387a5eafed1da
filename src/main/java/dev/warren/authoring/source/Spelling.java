package dev.warren.authoring.source;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that was meant. */
public final class Spelling {

    private Spelling() {}

    /** The end of a message, such as {@code ; did you mean 'queues'?}, or nothing if no name is close. */
    public static String hint(String written, Collection<String> names) {
        return closest(written, names)
                .map(name -> "; did you mean '" + name + "'?")
                .orElse("");
    }

    public static Optional<String> closest(String written, Collection<String> names) {
        String typed = written.toLowerCase(Locale.ROOT);
        int allowed = Math.min(3, Math.max(1, typed.length() / 3));
        String best = null;
        for (String name : names.stream().sorted().toList()) {
            if (!name.equals(written) && Math.abs(name.length() - typed.length()) <= allowed) {
                int slips = slips(typed, name.toLowerCase(Locale.ROOT));
                if (slips <= allowed) {
                    best = name;
                    allowed = slips - 1;
                }
            }
        }
        return Optional.ofNullable(best);
    }

    /** How many letters must be added, dropped, changed or swapped with a neighbour. */
    private static int slips(String a, String b) {
        int[] older = new int[b.length() + 1];
        int[] above = older;
        for (int i = 0; i <= a.length(); i++) {
            int[] row = new int[b.length() + 1];
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    row[j] = i + j;
                    continue;
                }
                int changed = above[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                row[j] = Math.min(changed, 1 + Math.min(above[j], row[j - 1]));
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    row[j] = Math.min(row[j], older[j - 2] + 1);
                }
            }
            older = above;
            above = row;
        }
        return above[b.length()];
    }
}
