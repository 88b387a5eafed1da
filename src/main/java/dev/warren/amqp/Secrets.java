package dev.warren.amqp;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Hides passwords, keys and tokens in whatever Warren shows or stores: causes, logs, problems and route files. A
 * placeholder is no secret, and stays. Lines keep their numbers. The text may come from a message, so the time taken
 * is linear: each search goes on from where the last value ended.
 */
public final class Secrets {
    private static final String MASK = "xxxxxx";
    private static final Pattern NAME = Pattern.compile("(?i)(?:pass(?:word|wd|phrase|code)|pwd|secret|token"
            + "|credentials?|authorization|signature|jaas[-_.]?config|connection[-_.]?string"
            + "|(?:secret|access|api|private|account|auth|client|consumer)[-_.]?key)"
            + "(?:[ \\t]*+(?<equals>=)(?!=)|[\"'][ \\t]*+:|[ \\t]*+:(?!\\S))[ \\t]*+(?![\"']?\\{\\{)");
    private static final String ENCLOSED = "\"(?:[^\"\\\\\\r\\n]|\\\\.)*+\"?|'(?:[^'\\r\\n]|'')*+'?"
            + "|RAW\\((?:[^)\\r\\n]|\\)(?=[^&\\s\"']))*+\\)?|RAW\\{[^}\\r\\n]*+}?|";
    private static final Pattern WORD =
            Pattern.compile(ENCLOSED + "(?:(?:Bearer|Basic) ++)?(?:[^&\\s\"']|[\"'](?=\\w))*+");
    private static final Pattern IN_BRACES = Pattern.compile(ENCLOSED + "[^,}\\r\\n]*+");
    private static final Pattern LINE = Pattern.compile("[^\\r\\n]*+");
    private static final Pattern NEXT_LINE = Pattern.compile("(?:\\r?\\n( *+))++([^\\r\\n]*+)");
    /** A splitter and a parser have tokens too, which are short. */
    private static final Pattern PLAIN_TOKEN = Pattern.compile("(?i)[\"']?(?:end)?token\\W++");

    private static final int SHORTEST_TOKEN = 8;
    private static final Pattern SPACELESS = Pattern.compile("\\S++");
    /** A port and an option before the {@code @}, as in {@code smtp://host:25?to=ann@example.org}, are no password. */
    private static final Pattern USER =
            Pattern.compile("://[^/:]*+:(?!\\{\\{|\\d{1,5}+(?:/[^?@]{0,200}+)?\\?[\\w.]{1,50}+=)");

    private static final Pattern HTTP_LOGIN = Pattern.compile("(?i)(\\b(?:Bearer|Basic) ++)[\\w.~+/=-]{12,}+");

    private Secrets() {}

    /** The text with {@code xxxxxx} for each secret. Hide before cutting a text, or a secret's end may be missed. */
    public static String hide(String text) {
        return HTTP_LOGIN.matcher(inUrls(named(text))).replaceAll("$1" + MASK);
    }

    /** A password that was not encoded may hold any character, so it reaches to the last {@code @}. */
    private static String inUrls(String text) {
        return SPACELESS.matcher(text).replaceAll(found -> {
            String word = found.group();
            int at = word.lastIndexOf('@');
            Matcher user = USER.matcher(word).region(0, Math.max(0, at));
            return Matcher.quoteReplacement(
                    user.find() ? word.substring(0, user.end()) + MASK + word.substring(at) : word);
        });
    }

    /** The values of options, properties, and keys of YAML or JSON. */
    private static String named(String text) {
        StringBuilder shown = new StringBuilder();
        Matcher name = NAME.matcher(text);
        int done = 0;
        while (name.find(done)) {
            int key = skipBack(text, name.start(), "_.-\"'", true);
            int margin = skipBack(text, key, " \t-", false);
            char before = margin == 0 ? '\n' : text.charAt(margin - 1);
            boolean keyed = name.group("equals") == null;
            boolean opensLine = keyed && before == '\n';
            Pattern extent = opensLine ? LINE : keyed && (before == '{' || before == ',') ? IN_BRACES : WORD;
            Matcher value = extent.matcher(text).region(name.end(), text.length());
            String secret = value.lookingAt() ? value.group() : "";
            boolean plain = secret.length() < SHORTEST_TOKEN
                    && PLAIN_TOKEN.matcher(text).region(key, name.end()).matches();
            shown.append(text, done, name.end()).append(plain || secret.isEmpty() ? secret : MASK);
            done = name.end() + secret.length();
            if (opensLine) {
                done = hideIndented(text, done, key - margin, shown);
            }
        }
        return shown.append(text, done, text.length()).toString();
    }

    /** A YAML value goes on over the lines that are indented further than its key. Gives the end of those. */
    private static int hideIndented(String text, int from, int keyColumn, StringBuilder shown) {
        Matcher line = NEXT_LINE.matcher(text);
        int done = from;
        while (line.region(done, text.length()).lookingAt() && line.group(1).length() > keyColumn) {
            String value = line.group(2);
            shown.append(text, done, line.start(2)).append(value.isEmpty() || value.startsWith("{{") ? value : MASK);
            done = line.end();
        }
        return done;
    }

    private static int skipBack(String text, int from, String marks, boolean letters) {
        int at = from;
        while (at > 0
                && (marks.indexOf(text.charAt(at - 1)) >= 0
                        || (letters && Character.isLetterOrDigit(text.charAt(at - 1))))) {
            at--;
        }
        return at;
    }
}
