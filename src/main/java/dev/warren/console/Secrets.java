package dev.warren.console;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Hides the passwords that people write into routes. A placeholder is no secret, and stays. */
final class Secrets {
    private static final String VALUE = "[\"']?[ \\t]*[:=][ \\t]*+[\"']?+)(?!\\{\\{)";
    private static final List<Pattern> PATTERNS = Stream.of(
                    "(://[^/:@\\s]*:)(?!\\{\\{)\\S+(?=@)",
                    "((?:password|passphrase|secret|secretkey|api[-_]?key|accesskey)=)(?!\\{\\{)(?:RAW\\(.*?\\)|[^&\\s\"']+)",
                    "((?:password|passphrase|secret|secretkey|api[-_]?key|accesskey)[\"']?[ \\t]*:[ \\t]*+)(?![\"']?\\{\\{)[^\\r\\n]+",
                    "(token" + VALUE + "[^&\\s\"']{8,}",
                    "(\\b(?:Bearer|Basic) +)[\\w.~+/=-]{12,}")
            .map(pattern -> Pattern.compile(pattern, Pattern.CASE_INSENSITIVE))
            .toList();

    private Secrets() {}

    static String hide(String text) {
        String hidden = text;
        for (Pattern pattern : PATTERNS) {
            hidden = pattern.matcher(hidden).replaceAll("$1xxxxxx");
        }
        return hidden;
    }
}
