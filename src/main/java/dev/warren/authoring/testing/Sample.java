package dev.warren.authoring.testing;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/** A message as a test writes it: all text. As an expectation it leaves open whatever it does not give. */
record Sample(@Nullable String body, Map<String, String> headers) {

    static Sample of(String body) {
        return new Sample(body, Map.of());
    }

    /** A real message's body, and those of its headers that are asked about. */
    static Sample of(Message message, Collection<String> headerNames) {
        Map<String, String> headers = new LinkedHashMap<>();
        for (String name : headerNames) {
            String value = message.getHeader(name, String.class);
            if (value != null) {
                headers.put(name, value);
            }
        }
        String body = message.getBody(String.class);
        return new Sample(body == null ? "" : body, headers);
    }

    boolean isEmpty() {
        return body == null && headers.isEmpty();
    }

    boolean accepts(Sample actual) {
        return (body == null || body.equals(actual.body))
                && actual.headers.entrySet().containsAll(headers.entrySet());
    }

    void writeTo(Message message) {
        if (body != null) {
            message.setBody(body);
        }
        headers.forEach(message::setHeader);
    }

    @Override
    public String toString() {
        String text =
                body == null ? "any body" : '"' + body.replace("\n", "\\n").replace("\r", "\\r") + '"';
        return headers.isEmpty() ? text : text + " with " + headers;
    }
}
