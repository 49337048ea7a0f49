"""The enhanced system: finer spectra, adapted mixtures and a network, fused and calibrated."""
