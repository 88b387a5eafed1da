package dev.warren.authoring.model;

import dev.warren.authoring.model.Declaration.Kind;
import dev.warren.authoring.source.Position;
import dev.warren.authoring.source.Source;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.apache.camel.CamelContext;
import org.apache.camel.ErrorHandlerFactory;
import org.apache.camel.ExtendedCamelContext;
import org.apache.camel.FailedToStartRouteException;
import org.apache.camel.builder.RouteConfigurationBuilder;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.TemplatedRouteDefinition;
import org.apache.camel.spi.Language;
import org.apache.camel.util.ReflectionHelper;
import org.apache.camel.util.function.ThrowingRunnable;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.nodes.Node;

/**
 * Puts the declarations and routes of files into one context, and takes them out again. It checks nothing. In a started
 * context the routes start as they are added. For one thread at a time.
 */
public final class Installer {

    private final ModelCamelContext context;
    private final Translator translator;
    private final Map<String, ThrowingRunnable<Exception>> retractions = new HashMap<>();
    private final NavigableMap<String, ErrorHandlerFactory> errorHandlers = new TreeMap<>();
    private final Map<String, Installed> installed = new HashMap<>();

    private record Installed(RouteConfigurationBuilder builder, List<String> routeIds) {}

    public Installer(CamelContext context) {
        this(context, (definition, node) -> {});
    }

    /** @param origins hears of each definition, and of the node that it was made from */
    public Installer(CamelContext context, BiConsumer<Object, Node> origins) {
        this.context = (ModelCamelContext) context;
        this.translator = new Translator(context, origins);
    }

    /** Has Camel read one item of a file, to no effect but an exception if it cannot. */
    public void read(Node item) {
        try {
            translator.read(item);
        } catch (RuntimeException e) {
            throw new InstallException(Position.of(item).file(), item, e);
        }
    }

    /** Adds these declarations, then the routes of these files. */
    public void install(Collection<Declaration> declarations, Collection<RouteFile> files) {
        declare(declarations);
        files.forEach(this::add);
    }

    /** Beans may refer to each other in any order, so those that fail are tried again while others succeed. */
    public void declare(Collection<Declaration> declarations) {
        List<Declaration> left = new ArrayList<>(declarations);
        left.sort(Comparator.comparing(Declaration::kind));
        while (!left.isEmpty()) {
            List<InstallException> failures = new ArrayList<>();
            boolean progress = left.removeIf(declaration -> {
                try {
                    declare(declaration);
                    return true;
                } catch (Exception e) {
                    failures.add(
                            new InstallException(Position.of(declaration.item()).file(), declaration.item(), e));
                    return false;
                }
            });
            if (!progress) {
                throw failures.get(0);
            }
        }
    }

    private void declare(Declaration declaration) throws Exception {
        String file = Position.of(declaration.item()).file();
        String name = declaration.name();
        RouteConfigurationBuilder builder = translator.translate(new Source(file, ""), List.of(declaration.item()));
        ExtendedCamelContext extension = context.getCamelContextExtension();
        ErrorHandlerFactory outer = extension.getErrorHandlerFactory();
        try {
            builder.addRouteConfigurationsToCamelContext(context);
            builder.prepareModel(context);
            if (declaration.kind() == Kind.ERROR_HANDLER) {
                errorHandlers.put(file, extension.getErrorHandlerFactory());
            }
        } finally {
            extension.setErrorHandlerFactory(outer);
        }
        retractions.put(declaration.key(), () -> {
            switch (declaration.kind()) {
                case BEAN -> unbind(name);
                case DATA_FORMAT -> context.getDataFormats().remove(name);
                case ERROR_HANDLER -> errorHandlers.remove(file);
                case CONFIGURATION ->
                    context.getRouteConfigurationDefinitions()
                            .removeAll(builder.getRouteConfigurationCollection().getRouteConfigurations());
                case TEMPLATE ->
                    context.removeRouteTemplateDefinitions(
                            builder.getRouteTemplateCollection().getRouteTemplates());
            }
        });
    }

    private void unbind(String bean) {
        context.getRegistry().unbind(bean);
        context.getCustomBeans().removeIf(definition -> bean.equals(definition.getName()));
        // A cached ${bean:...} expression would keep the old bean, and Camel has no call that empties the cache.
        Language simple = context.resolveLanguage("simple");
        List<Map<?, ?>> caches = new ArrayList<>();
        ReflectionHelper.doWithFields(simple.getClass(), field -> {
            if (field.getName().startsWith("cache") && Map.class.isAssignableFrom(field.getType())) {
                caches.add(
                        ReflectionHelper.getField(field, simple) instanceof Map<?, ?> cache ? cache : new HashMap<>());
            }
        });
        if (caches.isEmpty()) {
            throw new IllegalStateException("with this version of Camel, a change to a bean needs a restart");
        }
        caches.forEach(Map::clear);
    }

    /** Adds a file's routes. After a failure, {@link #remove} takes out whatever got in. */
    public void add(RouteFile file) {
        RouteConfigurationBuilder builder = translator.translate(file.source(), file.items());
        List<String> ids = new ArrayList<>();
        installed.put(file.name(), new Installed(builder, ids));
        ExtendedCamelContext extension = context.getCamelContextExtension();
        ErrorHandlerFactory outer = extension.getErrorHandlerFactory();
        try {
            if (!errorHandlers.isEmpty()) {
                extension.setErrorHandlerFactory(errorHandlers.getOrDefault(
                        file.name(), errorHandlers.lastEntry().getValue()));
            }
            builder.prepareModel(context);
            // Inlining would merge a direct: route into a REST route, which may belong to another file.
            context.getRestConfiguration().setInlineRoutes(false);
            List<RouteDefinition> routes = builder.getRouteCollection().getRoutes();
            Iterator<String> plain = file.ids().plain(routes.size()).iterator();
            for (RouteDefinition route : routes) {
                route.setId(claim(route.hasCustomIdAssigned() ? route.getId() : null, plain.next(), ids));
            }
            context.addRouteDefinitions(routes);
            Iterator<String> templated = file.ids().templated().iterator();
            for (TemplatedRouteDefinition route :
                    builder.getTemplatedRouteCollection().getTemplatedRoutes()) {
                route.setRouteId(claim(route.getRouteId(), templated.next(), ids));
                context.addRouteFromTemplatedRoute(route);
            }
        } catch (Exception e) {
            throw new InstallException(file.name(), null, blame(ids, e));
        } finally {
            extension.setErrorHandlerFactory(outer);
        }
    }

    /** Camel does not say whose consumer failed, but in a started context it starts routes one by one. */
    private Exception blame(List<String> ids, Exception failure) {
        return ids.stream()
                .filter(id -> context.isStarted() && Reasons.routeId(failure).isEmpty())
                .filter(id -> context.getRouteController().getRouteStatus(id) != null)
                .reduce((earlier, later) -> later)
                .filter(id -> !context.getRouteController().getRouteStatus(id).isStarted())
                .<Exception>map(id -> new FailedToStartRouteException(id, Reasons.reason(failure), failure))
                .orElse(failure);
    }

    private String claim(@Nullable String written, String made, List<String> ids) {
        String id = written == null || written.isEmpty() ? made : context.resolvePropertyPlaceholders(written);
        if (ids.contains(id) || context.getRouteDefinition(id) != null) {
            throw new IllegalArgumentException("duplicate route id '" + id + "'");
        }
        ids.add(id);
        return id;
    }

    public List<String> routeIds(String file) {
        Installed routes = installed.get(file);
        return routes == null ? List.of() : List.copyOf(routes.routeIds);
    }

    /** Stops and removes a file's routes. */
    public void remove(String file) throws Exception {
        Installed routes = installed.remove(file);
        if (routes != null) {
            for (String id : routes.routeIds) {
                RouteDefinition route = context.getRouteDefinition(id);
                if (route != null) {
                    context.removeRouteDefinition(route);
                }
            }
            context.getRestDefinitions()
                    .removeAll(routes.builder.getRestCollection().getRests());
        }
    }

    public void retract(String declarationKey) throws Exception {
        ThrowingRunnable<Exception> retraction = retractions.remove(declarationKey);
        if (retraction != null) {
            retraction.run();
        }
    }
}
