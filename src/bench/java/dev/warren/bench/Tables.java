package dev.warren.bench;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Results as Markdown. */
final class Tables {
    private static final double MILLION = 1e6;

    private Tables() {}

    static String targets(List<Result> results) {
        StringBuilder table = new StringBuilder("""
                | Job | Contender | Against | By | Times as fast | Target | |
                |---|---|---|---|--:|--:|---|
                """);
        for (Result result : results) {
            for (Target target : result.targets()) {
                double ratio = result.ratio(target);
                table.append(row(
                        result.job().title,
                        target.contender(),
                        target.peer(),
                        target.measure().label,
                        format("%.2f", ratio),
                        format("%.2f", target.least()),
                        ratio >= target.least() ? "met" : "**missed**"));
            }
        }
        return table.toString();
    }

    static String figures(Result result) {
        StringBuilder table = new StringBuilder("### " + result.job().title + "\n\n" + """
                | Contender | Messages | Seconds | A second | Spread | p50 ms | p99 ms | CPU µs | Broker's µs | Compiling | Peak MB |
                |---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|
                """);
        result.samples().keySet().forEach(contender -> table.append(figures(result, contender)));
        result.failures().forEach((contender, why) -> table.append("\n**" + contender + " failed.** " + why + "\n"));
        return table.toString();
    }

    private static String figures(Result result, Contender contender) {
        double[] rates = result.sorted(contender, Sample::rate);
        double rate = result.median(contender, Sample::rate);
        double[] peaks = result.sorted(contender, sample -> sample.usage().peakMegabytes());
        return row(
                contender,
                number(result.median(contender, Sample::messages)),
                format("%.2f", result.median(contender, Sample::seconds)),
                number(rate),
                rates.length == 1 ? "" : format("%.0f%%", 100 * (rates[rates.length - 1] - rates[0]) / rate),
                millis(
                        result,
                        contender,
                        sample -> sample.latency().orElseThrow().p50()),
                millis(
                        result,
                        contender,
                        sample -> sample.latency().orElseThrow().p99()),
                number(result.median(
                        contender, sample -> MILLION * sample.usage().cpuSeconds() / sample.messages())),
                number(result.median(contender, sample -> MILLION * sample.brokerCpuSeconds() / sample.messages())),
                format("%.0f%%", 100 * result.median(contender, Sample::compilerShare)),
                number(peaks[peaks.length - 1]));
    }

    private static String millis(Result result, Contender contender, ToDoubleFunction<Sample> nanos) {
        boolean timed = result.samples().get(contender).get(0).latency().isPresent();
        return timed ? format("%.2f", result.median(contender, nanos) / MILLION) : "";
    }

    static String number(double value) {
        return format(value < 10 ? "%.1f" : "%,.0f", value).replaceFirst("\\.0$", "");
    }

    static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }

    private static String row(Object... cells) {
        return List.of(cells).stream().map(String::valueOf).collect(Collectors.joining(" | ", "| ", " |\n"));
    }
}
