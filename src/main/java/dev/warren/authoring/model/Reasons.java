package dev.warren.authoring.model;

import dev.warren.authoring.source.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.FailedToCreateConsumerException;
import org.apache.camel.FailedToCreateProducerException;
import org.apache.camel.FailedToCreateRouteException;
import org.apache.camel.FailedToStartRouteException;
import org.apache.camel.NoTypeConversionAvailableException;
import org.apache.camel.PropertyBindingException;
import org.apache.camel.ResolveEndpointFailedException;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.TypeConversionException;
import org.apache.camel.util.ObjectHelper;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;

/** Reads the cause, the route and the place out of Camel's nested exceptions. */
public final class Reasons {

    private static final Pattern NO_CLASS = Pattern.compile("^Error parsing \\[(.*?)] as a java\\.lang\\.Class");
    private static final Pattern WRAPPING =
            Pattern.compile("(?s)^Failed to (resolve.*? due to|start route.*? because): ");

    /** Follows the library that is to be added. */
    public static final String TO_LIB = " to lib/pom.xml, and run `mvn -f lib`";

    private Reasons() {}

    /** The exceptions of one type among a failure's causes, innermost first. */
    public static <T> List<T> causes(Throwable failure, Class<T> type) {
        List<T> found = new ArrayList<>();
        for (Throwable cause : ObjectHelper.createExceptionIterable(failure)) {
            if (type.isInstance(cause)) {
                found.add(type.cast(cause));
            }
        }
        return found;
    }

    /** The outermost message that says more than that something inside it failed. */
    public static String reason(Throwable failure) {
        Throwable cause = failure.getCause();
        if (failure instanceof PropertyBindingException binding) {
            if (binding.getValue() instanceof String name
                    && causes(failure, NoTypeConversionAvailableException.class).stream()
                            .anyMatch(refusal -> refusal.getToType() == Class.class)) {
                return missingClass(name);
            }
            String why = cause == null ? "there is no such property" : reason(cause);
            return "cannot set '" + binding.getPropertyName() + "': " + why;
        }
        if (cause != null && onlyWraps(failure, cause)) {
            return reason(cause);
        }
        if (failure instanceof MarkedYamlEngineException marked) {
            return marked.getProblem();
        }
        if (failure instanceof ClassNotFoundException || failure instanceof NoClassDefFoundError) {
            return missingClass(String.valueOf(failure.getMessage()));
        }
        String message = failure.getMessage();
        Matcher unparsed = NO_CLASS.matcher(String.valueOf(message));
        if (unparsed.find()) {
            return missingClass(unparsed.group(1));
        }
        return message == null ? failure.toString() : WRAPPING.matcher(message).replaceFirst("");
    }

    public static String missingClass(String name) {
        return "the class " + name + " is not on the classpath; put its jar in lib/, or add its library" + TO_LIB;
    }

    private static boolean onlyWraps(Throwable failure, Throwable cause) {
        return failure instanceof FailedToCreateRouteException
                || failure instanceof FailedToStartRouteException
                || failure instanceof FailedToCreateConsumerException
                || failure instanceof FailedToCreateProducerException
                || failure instanceof ResolveEndpointFailedException
                || failure instanceof TypeConversionException
                || failure instanceof MarkedYamlEngineException
                || failure instanceof InstallException
                || failure.getClass() == RuntimeException.class
                || failure.getClass() == RuntimeCamelException.class
                || failure.getMessage() == null
                || cause.toString().equals(failure.getMessage());
    }

    public static Optional<String> routeId(Throwable failure) {
        return causes(failure, FailedToStartRouteException.class).stream()
                .findFirst()
                .map(FailedToStartRouteException::getRouteId)
                .or(() -> causes(failure, FailedToCreateRouteException.class).stream()
                        .findFirst()
                        .map(FailedToCreateRouteException::getRouteId));
    }

    static Optional<Position> mark(Throwable failure) {
        return causes(failure, MarkedYamlEngineException.class).stream()
                .flatMap(marked -> marked.getProblemMark().stream())
                .findFirst()
                .map(Position::of);
    }
}
