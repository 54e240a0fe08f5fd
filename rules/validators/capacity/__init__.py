"""Transports whose capacity the data gives as a sentence."""
