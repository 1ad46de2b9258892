"""Mastermind for the youngest: three pegs, four shapes, and an answer under each peg."""
