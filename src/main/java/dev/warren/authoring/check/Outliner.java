package dev.warren.authoring.check;

import dev.warren.authoring.check.EndpointSite.Use;
import dev.warren.authoring.check.Step.Fork;
import dev.warren.authoring.check.Step.Plain;
import dev.warren.authoring.check.Step.Visit;
import dev.warren.authoring.model.Address;
import dev.warren.authoring.model.Reasons;
import dev.warren.authoring.source.InvalidFileException;
import dev.warren.authoring.source.Nodes;
import dev.warren.authoring.source.Position;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.component.springrabbit.SpringRabbitMQConstants;
import org.apache.camel.model.ChoiceDefinition;
import org.apache.camel.model.EnrichDefinition;
import org.apache.camel.model.ExpressionNode;
import org.apache.camel.model.OnExceptionDefinition;
import org.apache.camel.model.PollDefinition;
import org.apache.camel.model.PollEnrichDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.SetHeaderDefinition;
import org.apache.camel.model.SetHeadersDefinition;
import org.apache.camel.model.ToDefinition;
import org.apache.camel.model.ToDynamicDefinition;
import org.apache.camel.model.TryDefinition;
import org.apache.camel.model.errorhandler.DeadLetterChannelDefinition;
import org.apache.camel.model.language.ExpressionDefinition;
import org.apache.camel.model.language.MethodCallExpression;
import org.apache.camel.support.EndpointHelper;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.nodes.Node;

/** Reduces one route's definition to its {@link Outline}. */
final class Outliner {

    /** The steps whose inner steps run for every message. */
    private static final Set<String> UNCONDITIONAL =
            Set.of("step", "pipeline", "multicast", "circuitBreaker", "policy", "transacted", "saga", "doFinally");

    private static final Set<String> OPAQUE = Set.of("bean", "process", "script", "kamelet");
    private static final Set<String> ANYWHERE = Set.of("recipientList", "routingSlip", "dynamicRouter");
    private static final Pattern CODE = Pattern.compile("\\{bean:|" + SpringRabbitMQConstants.CHANNEL);

    private final CamelContext context;
    private final Function<Object, Node> origins;
    private final Map<Position, String> ids = new LinkedHashMap<>();

    Outliner(CamelContext context, Function<Object, Node> origins) {
        this.context = context;
        this.origins = origins;
    }

    Outline outline(RouteDefinition route, String file) {
        List<Step> steps = new ArrayList<>();
        if (route.getErrorHandlerFactory() instanceof DeadLetterChannelDefinition dead
                && dead.getDeadLetterUri() != null) {
            steps.add(optional(List.of(new Visit(site(Use.SEND, dead.getDeadLetterUri(), dead)))));
        }
        steps.addAll(steps(route.getOutputs()));
        EndpointSite from = site(Use.CONSUME, route.getInput().getEndpointUri(), route.getInput());
        Node node = origins.apply(route);
        Position named = Nodes.value(node, "id")
                .or(() -> Nodes.value(node, "routeId"))
                .filter(written -> !node.equals(from.node()) || Boolean.TRUE.equals(route.isTemplate()))
                .map(Position::of)
                .orElseGet(from::position);
        ids.put(named, route.getId());
        return new Outline(route.getId(), file, ids, from, steps);
    }

    private List<Step> steps(List<? extends ProcessorDefinition<?>> definitions) {
        return definitions.stream()
                .filter(step -> !isTrue(step.getDisabled()))
                .flatMap(this::reduce)
                .toList();
    }

    private Stream<Step> reduce(ProcessorDefinition<?> step) {
        if (step.hasCustomIdAssigned()) {
            String prefix = Objects.requireNonNullElse(step.getNodePrefixId(), "");
            Nodes.value(origins.apply(step), "id").ifPresent(id -> ids.put(Position.of(id), prefix + step.getId()));
        }
        if (step instanceof ToDefinition to) {
            return send(to.getEndpointUri(), to.getPattern(), to);
        } else if (step instanceof ToDynamicDefinition to) {
            return send(to.getUri(), to.getPattern(), to);
        } else if (step instanceof PollDefinition poll) {
            return Stream.of(new Visit(site(Use.POLL, poll.getEndpointUri(), poll)));
        } else if (step instanceof EnrichDefinition || step instanceof PollEnrichDefinition) {
            return enrich((ExpressionNode) step);
        } else if (step instanceof ChoiceDefinition choice) {
            List<List<Step>> ways = new ArrayList<>();
            choice.getWhenClauses().forEach(when -> ways.add(steps(when.getOutputs())));
            ways.add(
                    choice.getOtherwise() == null
                            ? List.of()
                            : steps(choice.getOtherwise().getOutputs()));
            return Stream.of(new Fork(ways));
        } else if (step instanceof TryDefinition attempt) {
            return attempt(attempt);
        } else if (step instanceof SetHeadersDefinition headers) {
            return steps(headers.getHeaders()).stream();
        } else if (step instanceof SetHeaderDefinition header) {
            return switch (String.valueOf(header.getName())) {
                case SpringRabbitMQConstants.ROUTING_OVERRIDE_KEY -> Stream.of(Plain.PICK_KEY);
                case SpringRabbitMQConstants.EXCHANGE_OVERRIDE_NAME -> Stream.of(Plain.PICK_EXCHANGE);
                default -> byName(header);
            };
        }
        return byName(step);
    }

    private Stream<Step> byName(ProcessorDefinition<?> step) {
        String name = step.getShortName();
        if (name.equals("stop")) {
            return Stream.of(Plain.STOP);
        } else if (name.equals("throwException") || name.equals("rollback")) {
            return Stream.of(Plain.FAIL);
        } else if (name.equals("validate")) {
            return Stream.of(optional(List.of(Plain.FAIL)));
        } else if (OPAQUE.contains(name) || (step.getOutputs().isEmpty() && runsCode(step))) {
            return Stream.of(Plain.OPAQUE);
        } else if (ANYWHERE.contains(name)) {
            return Stream.of(Plain.ANYWHERE);
        }
        List<Step> inner = new ArrayList<>(steps(step.getOutputs()));
        if (name.equals("onCompletion")
                || (step instanceof OnExceptionDefinition handler && handler.getContinued() == null)) {
            inner.add(Plain.HANDLED);
        }
        return inner.isEmpty() || UNCONDITIONAL.contains(name) ? inner.stream() : Stream.of(optional(inner));
    }

    /** Whether the step's expression calls a bean, or the channel of the delivery. */
    private static boolean runsCode(ProcessorDefinition<?> step) {
        ExpressionDefinition expression = step instanceof ExpressionNode node ? node.getExpression() : null;
        return expression instanceof MethodCallExpression
                || (expression != null
                        && CODE.matcher(String.valueOf(expression.getExpression()))
                                .find());
    }

    private Stream<Step> attempt(TryDefinition attempt) {
        List<List<Step>> ways = new ArrayList<>();
        ways.add(steps(attempt.getOutputsWithoutCatches()));
        attempt.getCatchClauses().forEach(caught -> ways.add(steps(caught.getOutputs())));
        List<Step> last = attempt.getFinallyClause() == null ? List.of() : steps(List.of(attempt.getFinallyClause()));
        return Stream.concat(Stream.of(new Fork(ways)), last.stream());
    }

    private Stream<Step> enrich(ExpressionNode step) {
        ExpressionDefinition uri = step.getExpression();
        if (uri == null || !Set.of("constant", "simple").contains(uri.getLanguage())) {
            return Stream.of(Plain.ANYWHERE);
        }
        return step instanceof EnrichDefinition
                ? send(uri.getExpression(), null, step)
                : Stream.of(new Visit(site(Use.POLL, uri.getExpression(), step)));
    }

    private Stream<Step> send(@Nullable String uri, @Nullable String pattern, Object step) {
        EndpointSite site = site(Use.SEND, uri, step);
        if ("InOut".equals(pattern) || site.rabbit().isInOut()) {
            site = new EndpointSite(Use.CALL, site.uri(), site.address(), site.node());
        }
        if (Address.isDynamic(site.address().scheme())) {
            return Stream.of(Plain.ANYWHERE);
        }
        return site.address().is("bean") ? Stream.of(new Visit(site), Plain.OPAQUE) : Stream.of(new Visit(site));
    }

    private EndpointSite site(Use use, @Nullable String written, Object definition) {
        Node node = origins.apply(definition);
        if (written == null || written.isBlank()) {
            throw new InvalidFileException(node, "this step needs a 'uri'");
        }
        try {
            String uri = Objects.requireNonNullElse(
                    EndpointHelper.resolveEndpointUriPropertyPlaceholders(context, written), "log:absent");
            return new EndpointSite(use, uri, Address.parse(uri), node);
        } catch (RuntimeException e) {
            throw new InvalidFileException(node, Placeholders.explain(Reasons.reason(e), context));
        }
    }

    private boolean isTrue(@Nullable String flag) {
        return flag != null && Boolean.parseBoolean(context.resolvePropertyPlaceholders(flag));
    }

    private static Step optional(List<Step> steps) {
        return new Fork(List.of(steps, List.of()));
    }
}
