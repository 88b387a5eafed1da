package dev.warren.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.warren.campaign.Campaign.Outcome;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Short campaigns, with each kind of fault once. */
class CampaignIT {

    @Test
    void warrenLosesNothing() throws IOException {
        Campaign campaign = shortCampaign();
        campaign.retryDelays = "200ms,1s,2s";

        Outcome outcome = campaign.run();

        assertThat(outcome.faults()).containsOnlyKeys(Faults.Kind.values());
        assertThat(outcome.totals().lost()).as("lost").isZero();
        assertThat(outcome.totals().wrong()).as("wrong").isZero();
        assertThat(outcome.crashes()).as("crashes").isZero();
        assertThat(outcome.totals().answers()).as("answers").isPositive();
        assertThat(outcome.totals().delivered())
                .as("delivered")
                .isGreaterThan(outcome.totals().parked());
    }

    @Test
    void theSameLedgerFindsLossesOnTheStockComponent() throws IOException {
        Campaign campaign = shortCampaign();
        campaign.stock = true;
        campaign.patience = 15;

        Outcome outcome = campaign.run();
        Ledger.Totals totals = outcome.totals();

        assertThat(totals.delivered()).isPositive();
        assertThat(totals.lost() - outcome.queued())
                .as("neither delivered, parked nor queued")
                .isPositive();
    }

    private static Campaign shortCampaign() {
        Campaign campaign = new Campaign();
        campaign.messages = 10_000;
        campaign.faults = Faults.Kind.values().length;
        campaign.rate = 1000;
        return campaign;
    }
}
