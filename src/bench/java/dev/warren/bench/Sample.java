package dev.warren.bench;

import dev.warren.bench.contenders.Callers.Latency;
import java.util.Optional;

/** One round of one contender. */
record Sample(int messages, double seconds, Usage usage, double brokerCpuSeconds, Optional<Latency> latency) {

    double rate() {
        return messages / seconds;
    }

    /** The part of the contender's CPU time that went to compiling. */
    double compilerShare() {
        return usage.cpuSeconds() == 0 ? 0 : usage.compilerSeconds() / usage.cpuSeconds();
    }
}
