"""The Gaussian and HMM core that both studies stand on."""
