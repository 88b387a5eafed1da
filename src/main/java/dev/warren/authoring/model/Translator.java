package dev.warren.authoring.model;

import dev.warren.authoring.source.Position;
import dev.warren.authoring.source.Source;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteConfigurationBuilder;
import org.apache.camel.dsl.yaml.YamlRoutesBuilderLoader;
import org.apache.camel.dsl.yaml.common.YamlDeserializationContext;
import org.apache.camel.dsl.yaml.deserializers.BeansDeserializer;
import org.apache.camel.dsl.yaml.deserializers.CustomResolver;
import org.apache.camel.dsl.yaml.deserializers.ModelDeserializersResolver;
import org.apache.camel.spi.Resource;
import org.apache.camel.support.ResourceHelper;
import org.snakeyaml.engine.v2.api.ConstructNode;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/** Camel's own YAML loader, fed with nodes that are already parsed, and telling which node became which definition. */
final class Translator extends YamlRoutesBuilderLoader {

    private final BiConsumer<Object, Node> origins;

    Translator(CamelContext context, BiConsumer<Object, Node> origins) {
        this.origins = origins;
        setCamelContext(context);
    }

    RouteConfigurationBuilder translate(Source source, List<Node> items) {
        Resource resource =
                ResourceHelper.fromBytes(source.name(), source.text().getBytes(StandardCharsets.UTF_8));
        Node root = new SequenceNode(Tag.SEQ, items, FlowStyle.BLOCK);
        RouteConfigurationBuilder builder = (RouteConfigurationBuilder) builder(new Recorder(resource), root);
        builder.setCamelContext(getCamelContext());
        builder.setResource(resource);
        return builder;
    }

    /** Reads an item, and does nothing with it. */
    void read(Node item) {
        new Recorder(ResourceHelper.fromString(Position.of(item).file(), ""))
                .mandatoryResolve(item)
                .construct(item);
    }

    private final class Recorder extends YamlDeserializationContext {

        Recorder(Resource resource) {
            super(LoadSettings.builder().build());
            setResource(resource);
            setCamelContext(Translator.this.getCamelContext());
            addResolvers(new CustomResolver(new BeansDeserializer()), new ModelDeserializersResolver());
        }

        @Override
        public ConstructNode resolve(Node parent, String id) {
            ConstructNode constructor = super.resolve(parent, id);
            return node -> {
                Object definition = constructor.construct(node);
                origins.accept(definition, node);
                return definition;
            };
        }
    }
}
