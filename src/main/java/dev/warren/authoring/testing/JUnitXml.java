package dev.warren.authoring.testing;

import dev.warren.amqp.Secrets;
import dev.warren.authoring.testing.Result.Outcome;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Test results in the JUnit XML that CI servers read: a suite for each file. */
public final class JUnitXml {

    private JUnitXml() {}

    public static String of(List<Result> results) throws XMLStreamException {
        StringWriter text = new StringWriter();
        XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
        xml.writeStartDocument("UTF-8", "1.0");
        xml.writeStartElement("testsuites");
        Map<String, List<Result>> suites =
                results.stream().collect(Collectors.groupingBy(Result::file, LinkedHashMap::new, Collectors.toList()));
        for (Map.Entry<String, List<Result>> suite : suites.entrySet()) {
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", legal(suite.getKey()));
            xml.writeAttribute("tests", String.valueOf(suite.getValue().size()));
            xml.writeAttribute("failures", String.valueOf(Outcome.FAILED.countIn(suite.getValue())));
            xml.writeAttribute("errors", String.valueOf(Outcome.ERROR.countIn(suite.getValue())));
            for (Result result : suite.getValue()) {
                write(result, xml);
            }
            xml.writeEndElement();
        }
        xml.writeEndDocument();
        xml.close();
        return text + "\n";
    }

    private static void write(Result result, XMLStreamWriter xml) throws XMLStreamException {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", legal(result.file()));
        xml.writeAttribute("name", legal(result.name()));
        xml.writeAttribute(
                "time", String.format(Locale.ROOT, "%.3f", result.time().toMillis() / 1000.0));
        if (result.outcome() != Outcome.PASSED) {
            String details = legal(Secrets.hide(String.join("\n", result.details())));
            xml.writeStartElement(result.outcome() == Outcome.FAILED ? "failure" : "error");
            xml.writeAttribute("message", details.lines().findFirst().orElse(""));
            xml.writeCharacters(details);
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    /** XML has no way to write most control characters. */
    private static String legal(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}&&[^\n\t]]", "?");
    }
}
