package dev.warren.bench;

import static dev.warren.bench.Tables.format;

import java.util.List;

/** Median rates as an SVG bar chart, with a scale of its own for each job. */
final class Chart {
    private static final int ROW = 22;
    private static final int LEFT = 130;
    private static final int LONGEST_BAR = 500;
    private static final String PAGE = """
            <svg xmlns="http://www.w3.org/2000/svg" width="720" height="%d" role="img" font-family="sans-serif" font-size="13" fill="#24292f">
            <title>Messages a second, by job and contender</title>
            <rect width="100%%" height="100%%" rx="6" fill="#fff"/>
            %s</svg>
            """;
    private static final String HEADING = """
            <text x="16" y="%d"><tspan font-weight="bold">%s</tspan><tspan dx="10" fill="#57606a">messages a second</tspan></text>
            """;
    private static final String BAR = """
            <g transform="translate(%d %d)"><text x="-8" text-anchor="end">%s</text><rect y="-13" width="%.1f" height="17" fill="%s"/><text x="%.1f">%s</text></g>
            """;

    private Chart() {}

    static String of(List<Result> results) {
        StringBuilder shapes = new StringBuilder();
        int y = 0;
        for (Result result : results) {
            y += ROW + ROW / 2;
            shapes.append(format(HEADING, y, result.job().title.replace("`", "")));
            double fastest = result.samples().keySet().stream()
                    .mapToDouble(contender -> result.median(contender, Sample::rate))
                    .max()
                    .orElse(1);
            for (Contender contender : result.samples().keySet()) {
                y += ROW;
                double rate = result.median(contender, Sample::rate);
                double length = LONGEST_BAR * rate / fastest;
                String colour = contender.isWarren() ? "#d9600f" : "#8c959f";
                shapes.append(format(BAR, LEFT, y, contender, length, colour, length + 6, Tables.number(rate)));
            }
        }
        return format(PAGE, y + ROW, shapes);
    }
}
