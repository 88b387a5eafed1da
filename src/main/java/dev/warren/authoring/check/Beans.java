package dev.warren.authoring.check;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.camel.CamelContext;
import org.apache.camel.spi.BeanRepository;
import org.jspecify.annotations.Nullable;

/**
 * The beans that routes may name: those of the route files, and the real context's own. It knows their classes and
 * hands out none of them. Making a second copy could open a port or a file twice, and a route that was built on the
 * running copy would bind it to the wrong context.
 */
final class Beans implements BeanRepository {

    private final Map<String, Class<?>> classes = new HashMap<>();
    private int withheld;

    /** @param fromFiles the beans that the real context has from route files, which may no longer declare them */
    Beans(CamelContext real, Set<String> fromFiles) {
        real.getRegistry().findByTypeWithName(Object.class).forEach((name, bean) -> classes.put(name, bean.getClass()));
        classes.keySet().removeAll(fromFiles);
    }

    /** @param type {@code Object} if the class is not known before the bean is made */
    void add(String name, Class<?> type) {
        classes.put(name, type);
    }

    Set<String> names() {
        return classes.keySet();
    }

    Optional<Class<?>> classOf(String name) {
        return Optional.ofNullable(classes.get(name));
    }

    /** Whether some bean's class is not known, so that it may be of any type. */
    boolean anyOfUnknownClass() {
        return classes.containsValue(Object.class);
    }

    /** How often a bean that exists has been asked for. */
    int withheld() {
        return withheld;
    }

    @Override
    public @Nullable Object lookupByName(String name) {
        return lookupByNameAndType(name, Object.class);
    }

    @Override
    public <T> @Nullable T lookupByNameAndType(String name, Class<T> type) {
        if (classes.containsKey(name)) {
            withheld++;
        }
        return null;
    }

    @Override
    public <T> Map<String, T> findByTypeWithName(Class<T> type) {
        if (classes.values().stream().anyMatch(type::isAssignableFrom)) {
            withheld++;
        }
        return Map.of();
    }

    @Override
    public <T> Set<T> findByType(Class<T> type) {
        return Set.copyOf(findByTypeWithName(type).values());
    }
}
