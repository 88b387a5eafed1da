package dev.warren.authoring.source;

import java.io.File;
import java.util.regex.Pattern;

/** What the name of a file says about it. */
public final class FileNames {

    private static final Pattern YAML = Pattern.compile("(?is).*\\.ya?ml");
    private static final Pattern TEST = Pattern.compile("(?is).*\\.test\\.ya?ml");
    private static final Pattern KAMELET = Pattern.compile("(?is).*\\.kamelet\\.ya?ml");
    private static final Pattern ENDING = Pattern.compile("(?i)(\\.camel)?(\\.test)?\\.ya?ml$");

    private FileNames() {}

    public static boolean isYaml(String name) {
        return YAML.matcher(name).matches();
    }

    static boolean isTest(String name) {
        return TEST.matcher(name).matches();
    }

    static boolean isRoutes(String name) {
        return isYaml(name) && !isTest(name) && !KAMELET.matcher(name).matches();
    }

    /** The name without its folders. */
    static String last(String name) {
        return name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf(File.separatorChar)) + 1);
    }

    /** The name without its ending, which is the same for a route file and its tests. */
    public static String stem(String name) {
        return ENDING.matcher(name).replaceFirst("");
    }
}
