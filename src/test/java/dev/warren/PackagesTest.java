package dev.warren;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Dependencies between the packages point one way. */
class PackagesTest {

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.warren");

    /** Each package, and the others of Warren's that it may use. */
    private static final Map<String, List<String>> MAY_USE = Map.of(
            "cli", List.of("scenarios", "authoring", "console", "component", "amqp", "embedded"),
            "scenarios", List.of(),
            "authoring", List.of("component", "amqp"),
            "console", List.of("component", "amqp"),
            "component", List.of("amqp"),
            "amqp", List.of(),
            "embedded", List.of());

    static Set<String> packages() {
        return MAY_USE.keySet();
    }

    @ParameterizedTest
    @MethodSource("packages")
    void aPackageUsesOnlyThoseBelowIt(String name) {
        String[] forbidden = packages().stream()
                .filter(other -> !other.equals(name) && !MAY_USE.get(name).contains(other))
                .map(PackagesTest::pattern)
                .toArray(String[]::new);

        noClasses()
                .that()
                .resideInAPackage(pattern(name))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(forbidden)
                .allowEmptyShould(true)
                .check(PRODUCT);
    }

    @Test
    void everyClassIsInOneOfThesePackagesAndIsNullMarked() {
        classes()
                .should()
                .resideInAnyPackage(
                        packages().stream().map(PackagesTest::pattern).toArray(String[]::new))
                .check(PRODUCT);

        assertThat(PRODUCT.stream().map(type -> type.getPackage()).distinct())
                .allMatch(found -> found.isAnnotatedWith(NullMarked.class), "is @NullMarked");
    }

    @Test
    void scenariosNeedOnlyCamelSoThatTheyCanBePastedElsewhere() {
        usesOnly("scenarios", "org.apache.camel..");
    }

    @Test
    void amqpKnowsNothingOfCamel() {
        usesOnly("amqp", "com.rabbitmq..", "org.springframework..", "org.slf4j..");
    }

    @Test
    void embeddedNeedsOnlyQpid() {
        usesOnly("embedded", "org.apache.qpid..");
    }

    @Test
    void theLibraryNeedsNoneOfTheOptionalDependencies() {
        noClasses()
                .that()
                .resideInAnyPackage(pattern("component"), pattern("amqp"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.qpid..", "picocli..", "ch.qos.logback..", "org.apache.camel.dsl.yaml..")
                .check(PRODUCT);
    }

    private static void usesOnly(String name, String... libraries) {
        String[] allowed = Stream.concat(
                        Stream.of(pattern(name), "java..", "javax..", "org.jspecify.."), Stream.of(libraries))
                .toArray(String[]::new);
        classes()
                .that()
                .resideInAPackage(pattern(name))
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(allowed)
                .check(PRODUCT);
    }

    private static String pattern(String name) {
        return "dev.warren." + name + "..";
    }
}
