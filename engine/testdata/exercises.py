"""Simulates four presets in NumPy, with nothing of the lab's. Run it to write exercises.json again.

Each figure is a mean over runs, and its standard error.
"""
import json
import pathlib

import numpy as np

RUNS = 2000
rng = np.random.default_rng(1)


def estimate(values):
    return [float(np.mean(values)), float(np.std(values) / np.sqrt(len(values)))]


def leakage():
    """Predicts a tone in noise from 0 to 0.125 cycles a sample, with four taps."""
    n = np.arange(4096)
    spectrum = np.fft.rfft(rng.standard_normal((RUNS, len(n))))
    spectrum[:, np.fft.rfftfreq(len(n)) > 0.125] = 0
    u = 0.1 * np.fft.irfft(spectrum) + np.cos(0.2 * np.pi * n + rng.uniform(0, 2 * np.pi, (RUNS, 1)))
    figures = {}
    for name, leak in ("plain", 0), ("leaky", 0.05):
        w = np.zeros((RUNS, 4))
        for k in range(4, 2004):
            x = u[:, k - 4 : k][:, ::-1]
            e = u[:, k] - np.sum(w * x, axis=1)
            w = (1 - 0.5 * leak) * w + 0.5 * e[:, None] * x
        figures[name + " w0"] = estimate(w[:, 0])
    return figures


def variable_steps():
    """Finds the 0.9 in d(n) = 0.9 v(n-1) + v(n). It gives the signed error after 30 samples."""
    v = np.sqrt(0.5) * rng.standard_normal((RUNS, 31))
    figures = {}
    for name in "benveniste", "ang", "mathews":
        w, psi, mu = np.zeros(RUNS), np.zeros(RUNS), np.full(RUNS, 0.05)
        for k in range(30):
            x = v[:, k]
            e = 0.9 * x + v[:, k + 1] - w * x
            mu = np.clip(mu + 0.005 * e * x * psi, 0, 1)
            w = w + mu * e * x
            psi = {"benveniste": 1 - mu * x * x, "ang": 0.8, "mathews": 0}[name] * psi + e * x
        figures[name + " error"] = estimate(0.9 - w)
    return figures


def weight_spectra():
    """Predicts u(n) + 0.1 u(n-1) - 0.8 u(n-2) = v(n). It gives the power of the first weight's error, and of its steps."""
    x, w, errors = np.zeros((RUNS, 2)), np.zeros((RUNS, 2)), []
    for _ in range(2000):
        u = x @ [-0.1, 0.8] + np.sqrt(0.27) * rng.standard_normal(RUNS)
        w = w + 0.05 * (u - np.sum(w * x, axis=1))[:, None] * x
        x = np.stack([u, x[:, 0]], axis=1)
        errors.append(-0.1 - w[:, 0])
    late = np.array(errors[1000:])
    return {
        "error power": estimate(np.mean(late**2, axis=0)),
        "step power": estimate(np.mean(np.diff(late, axis=0) ** 2, axis=0)),
    }


def markov_plant():
    """Tracks h(n) = 0.999 h(n-1) + a step, with the update w + 2 mu e x."""
    figures = {}
    for mu in 0.05, 0.01:
        h = np.tile([0.0349, -0.011, -0.06864, 0.22391, 0.55686, 0.35798, -0.0239, -0.07594], (RUNS, 1))
        u = np.sqrt(0.7) * rng.standard_normal((RUNS, 3008))
        w, power = np.zeros((RUNS, 8)), np.zeros(RUNS)
        for k in range(3000):
            x = u[:, k : k + 8][:, ::-1]
            e = np.sum((h - w) * x, axis=1) + 0.1 * rng.standard_normal(RUNS)
            w = w + 2 * mu * e[:, None] * x
            h = 0.999 * h + np.sqrt(0.001) * rng.standard_normal((RUNS, 8))
            power += (k >= 2400) * e**2 / 600
        figures[f"tracking MSE at {mu}"] = estimate(power)
    return figures


figures = leakage() | variable_steps() | weight_spectra() | markov_plant()
lines = [f"  {json.dumps(name)}: {json.dumps(pair)}" for name, pair in figures.items()]
pathlib.Path(__file__).with_suffix(".json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
