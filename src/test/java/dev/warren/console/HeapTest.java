package dev.warren.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.testing.WarrenCommand;
import org.junit.jupiter.api.Test;

class HeapTest {

    @Test
    void aCollectionLeavesAnEmptyHeapItsSizeUnlessTheUserSaysOtherwise() {
        assertThat(megabytesAfterACollection()).isEqualTo(128);
        assertThat(megabytesAfterACollection("-XX:MaxHeapFreeRatio=70")).isLessThan(128);
    }

    private static int megabytesAfterACollection(String... options) {
        return Integer.parseInt(WarrenCommand.java(Main.class)
                .jvm("-XX:+UseG1GC", "-XX:MinHeapSize=8m", "-XX:InitialHeapSize=128m", "-Xmx128m")
                .jvm(options)
                .run()
                .out()
                .strip());
    }

    static final class Main {
        public static void main(String[] arguments) {
            Heap.keepSize();
            System.gc();
            System.out.println(Runtime.getRuntime().totalMemory() >> 20);
        }
    }
}
