package dev.warren.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.math.BigInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

class FibonacciTest {
    @Test
    void agreesWithAddingUp() {
        BigInteger current = BigInteger.ZERO;
        BigInteger next = BigInteger.ONE;
        for (int n = 0; n <= 2000; n++) {
            assertThat(Fibonacci.of(n)).isEqualTo(current);
            next = next.add(current);
            current = next.subtract(current);
        }
    }

    @Test
    void isExactAtTheLimit() {
        long prime = 1_000_000_007;
        long current = 0;
        long next = 1;
        for (int n = 0; n < Fibonacci.LARGEST; n++) {
            long sum = (current + next) % prime;
            current = next;
            next = sum;
        }
        BigInteger largest = Fibonacci.of(Fibonacci.LARGEST);

        assertThat(largest.mod(BigInteger.valueOf(prime))).isEqualTo(current);
        assertThat(largest.toString()).hasSize(208_988);
    }

    @ParameterizedTest
    @ValueSource(strings = {"30", " 30 ", "30\n", "30\r\n", "+30", "0000000030"})
    void readsDecimalText(String request) {
        assertThat(Fibonacci.parse(request)).isEqualTo(30);
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = {"", " ", "abc", "-1", "1000001", "99999999999999999999", "3.0", "3 0", "1e3"})
    void refusesAnythingElse(String request) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Fibonacci.parse(request))
                .withMessageContaining("from 0 to 1000000");
    }

    @Test
    void quotesLittleOfALongRequest() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Fibonacci.parse("0".repeat(1_000_000) + "x"))
                .withMessageEndingWith("not '" + "0".repeat(40) + "'");
    }
}
