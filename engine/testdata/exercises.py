"""Simulates some presets in NumPy, with nothing of the lab's. Run it to write exercises.json again.

Each figure is a mean over runs, and its standard error.
"""
import json
import pathlib

import numpy as np
from scipy.io import wavfile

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


def all_pole(a, drive):
    """Filters each row by 1/(1 + a1/z + ...), and drops the first 200 samples, which are not yet stationary."""
    u = drive.copy()
    for k in range(len(a), u.shape[1]):
        u[:, k] -= u[:, k - len(a) : k] @ a[::-1]
    return u[:, 200:]


def newton_tone():
    """Turns a noisy sine of period 16 into twice the cosine, with two taps. It gives the MSE of samples 20 to 59."""
    angle = 2 * np.pi * np.arange(-1, 60) / 16 + rng.uniform(0, 2 * np.pi, (RUNS, 1))
    u, d = np.sin(angle) + 0.1 * rng.standard_normal(angle.shape), 2 * np.cos(angle)
    r = np.array([[0.51, 0.5 * np.cos(np.pi / 8)], [0.5 * np.cos(np.pi / 8), 0.51]])
    figures = {}
    for name, turn in ("lms", np.eye(2)), ("lms-newton", 0.51 * np.linalg.inv(r)):
        w, power = np.tile([6.0, -8.0], (RUNS, 1)), np.zeros(RUNS)
        for k in range(60):
            x = u[:, [k + 1, k]]
            e = d[:, k + 1] - np.sum(w * x, axis=1)
            w = w + 0.1 * e[:, None] * (x @ turn)
            power += (k >= 20) * e**2 / 40
        figures[name + " on a tone"] = estimate(power)
    return figures


def transforms():
    """Identifies (1 - z^-12)/(1 + 1/z), with the weights kept in each transform's domain. It gives the MSE of samples 200 to 399."""
    lags = np.arange(12)
    u = all_pole(np.array([-0.9]), np.sqrt(1.5) * rng.uniform(-1, 1, (RUNS, 612)))
    level = 0.5 / (1 - 0.81)
    eigenvalues, modes = np.linalg.eigh(level * 0.9 ** abs(lags[:, None] - lags))
    cosines = np.cos(np.pi * np.outer(lags, lags + 0.5) / 12)
    bases = {
        "lms": np.eye(12),
        "lms-newton": modes.T,
        "dct-lms": cosines / np.linalg.norm(cosines, axis=1, keepdims=True),
        "dft-lms": np.exp(-2j * np.pi * np.outer(lags, lags) / 12) / np.sqrt(12),
    }
    figures = {}
    for name, basis in bases.items():
        w, powers, power = np.tile(basis @ np.ones(12), (RUNS, 1)), level, np.zeros(RUNS)
        for k in range(400):
            x = u[:, k : k + 12][:, ::-1]
            s = x @ basis.T
            e = x @ (-1.0) ** lags + np.sqrt(0.003) * rng.uniform(-1, 1, RUNS) - np.sum(w.conj() * s, axis=1).real
            powers = 0.99 * powers + 0.01 * abs(s) ** 2
            steps = {"lms": 0.006, "lms-newton": 0.006 * level / eigenvalues}.get(name, 0.2 / 12 / (0.001 * level + powers))
            w = w + steps * e[:, None] * s
            power += (k >= 200) * e**2 / 200
        figures[name + " on AR(1)"] = estimate(power)
    return figures


def long_room():
    """Learns 1500 taps of the lab's room by overlap-save, with the weights kept as a spectrum. It gives the MSE of two blocks."""
    runs, m = 200, 1500
    room = wavfile.read(pathlib.Path(__file__).parents[2] / "dataset/clips/room.wav")[1][:m]
    room = room / 32768 if room.dtype == np.int16 else room
    variance = 1.8 / (0.2 * (1.8**2 - 1.6**2))
    u = all_pole(np.array([-1.6, 0.8]), rng.standard_normal((runs, 200 + 21 * m)) / np.sqrt(variance))
    plant, weights, powers, figures = np.fft.rfft(room, 2 * m), 0, 1, {}
    for block in range(20):
        spectrum = np.fft.rfft(u[:, block * m : (block + 2) * m])
        e = np.fft.irfft((plant - weights) * spectrum)[:, m:] + 0.01 * rng.standard_normal((runs, m))
        powers = 0.5 * powers + 0.5 * abs(spectrum) ** 2 / (2 * m)
        gradient = np.fft.irfft(spectrum.conj() * np.fft.rfft(np.hstack([0 * e, e])) / (0.001 + powers))[:, :m]
        weights = weights + 0.5 / m * np.fft.rfft(gradient, 2 * m)
        if block in (5, 19):
            figures[f"room in block {block}"] = estimate(np.mean(e**2, axis=1))
    return figures


figures = leakage() | variable_steps() | weight_spectra() | markov_plant() | newton_tone() | transforms() | long_room()
lines = [f"  {json.dumps(name)}: {json.dumps(pair)}" for name, pair in figures.items()]
pathlib.Path(__file__).with_suffix(".json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
