package dev.warren.embedded;

import java.util.BitSet;
import java.util.List;

/** A routing key as RabbitMQ's topic exchange reads it: the empty key has no words, but a word may be empty. */
record Topic(List<String> words) {

    static Topic of(String key) {
        return new Topic(key.isEmpty() ? List.of() : List.of(key.split("\\.", -1)));
    }

    boolean matches(String pattern) {
        // The numbers of this key's words that the pattern so far can account for.
        BitSet matched = new BitSet();
        matched.set(0);
        for (String part : of(pattern).words) {
            BitSet next = new BitSet();
            for (int count = matched.nextSetBit(0); count >= 0; count = matched.nextSetBit(count + 1)) {
                if (part.equals("#")) {
                    next.set(count, words.size() + 1);
                } else if (count < words.size() && (part.equals("*") || part.equals(words.get(count)))) {
                    next.set(count + 1);
                }
            }
            matched = next;
        }
        return matched.get(words.size());
    }
}
