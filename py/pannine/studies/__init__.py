"""What the Lab asks: counts, evenings, simulation, a jackpot's life. Numbers out, never markup."""
