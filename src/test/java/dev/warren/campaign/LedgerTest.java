package dev.warren.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.campaign.Ledger.Totals;
import org.junit.jupiter.api.Test;

class LedgerTest {

    private final Ledger ledger = new Ledger();

    @Test
    void aConfirmedNumberThatNeverArrivesIsLost() {
        ledger.confirmed("1.1");
        ledger.parked("1.1.0", "a");
        ledger.delivered("1.1.1 answers 1.1.1", "b");
        ledger.delivered("1.1.7", "c");
        ledger.delivered("1.1.7", "c");
        ledger.delivered("1.2.7", "never confirmed");

        assertThat(ledger.totals()).isEqualTo(new Totals(200, 2, 1, 197, 0, 1, 1, 0));
    }

    @Test
    void anotherCallsAnswerAChangedBodyAndANewIdAreWrong() {
        ledger.delivered("1.1.1 answers 1.1.2", "a");
        ledger.delivered("1.1.1", "a");
        ledger.delivered("1.1.0", "a");
        ledger.parked("garbled", "a");
        ledger.delivered("1.1.7", "a");
        ledger.delivered("1.1.7", "b");

        assertThat(ledger.totals().wrong()).isEqualTo(5);
    }
}
