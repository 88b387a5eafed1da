package dev.warren.cli;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.camel.FailedToCreateRouteException;
import org.apache.camel.PropertyBindingException;
import org.apache.camel.TypeConversionException;

/** Explains why Camel would not start in the user's terms: the route, the option, and the setting that fed it. */
final class StartFailures {
    private static final List<Class<?>> WHOLE_NUMBERS = List.of(int.class, Integer.class, long.class, Long.class);

    private StartFailures() {}

    static Failure explain(Exception failure, CommandSettings settings) {
        String route = CauseChain.find(failure, FailedToCreateRouteException.class)
                .map(FailedToCreateRouteException::getRouteId)
                .map(id -> "Route " + id + ": ")
                .orElse("");
        String cause = CauseChain.find(failure, PropertyBindingException.class)
                .filter(binding -> binding.getPropertyName() != null)
                .map(StartFailures::badOption)
                .orElseGet(() -> CauseChain.explain(failure));
        String suspects = settings.changed().entrySet().stream()
                .filter(setting -> mentions(cause, setting.getValue()))
                .map(Object::toString)
                .collect(joining(" and "));
        return new Failure(route + cause + (suspects.isEmpty() ? "" : "\nCheck the setting " + suspects), failure);
    }

    private static String badOption(PropertyBindingException binding) {
        String option = binding.getPropertyName();
        if (binding.getCause() == null) {
            return "There is no option " + option + " to set to '" + binding.getValue() + "'.";
        }
        String why = CauseChain.find(binding, TypeConversionException.class)
                .flatMap(conversion -> wanted(conversion.getToType()))
                .orElseGet(() -> CauseChain.explain(binding));
        return "The option " + option + " cannot be '" + binding.getValue() + "'. " + why;
    }

    private static Optional<String> wanted(Class<?> type) {
        if (type.isEnum()) {
            return Optional.of("It takes one of " + List.of(type.getEnumConstants()) + ".");
        }
        return WHOLE_NUMBERS.contains(type)
                ? Optional.of("It takes a whole number, or a time such as 5s.")
                : Optional.empty();
    }

    private static boolean mentions(String cause, String value) {
        return !value.isEmpty()
                && Pattern.compile("(?<![\\w-])" + Pattern.quote(value) + "(?![\\w-])")
                        .matcher(cause)
                        .find();
    }
}
