"""Simulates the presets on receivers with NumPy alone, and prints receivers.json.

Each simulated figure is a mean over runs and its standard error. The conventions are Sayed's: y = u·w.
"""
import json

import numpy as np

rng = np.random.default_rng(1)
RUNS = 200
SAYED = np.array([0.5, 1.2, 1.5, -1])


def levels(count):
    values = np.arange(1 - count, count, 2.0)
    return values / np.sqrt(2 * np.mean(values**2))


def qam(count, length):
    return rng.choice(levels(count), (RUNS, length)) + 1j * rng.choice(levels(count), (RUNS, length))


def decide(y, count):
    nearest = lambda v: levels(count)[np.abs(v[..., None] - levels(count)).argmin(-1)]
    return nearest(y.real) + 1j * nearest(y.imag)


def receive(s, h, snr):
    sigma = np.sqrt(np.sum(np.abs(h) ** 2) / 10 ** (snr / 10) / 2)
    clean = np.array([np.convolve(run, h)[: s.shape[1]] for run in s])
    return clean + sigma * (rng.normal(size=s.shape) + 1j * rng.normal(size=s.shape))


def summary(per_run):
    return [float(f"{v:.5g}") for v in (per_run.mean(), per_run.std(ddof=1) / np.sqrt(RUNS))]


def measures(sent, y, count):
    wrong = np.abs(decide(y, count) - sent) > 1e-9
    return {"mse": summary(np.mean(np.abs(sent - y) ** 2, 1)), "ser": summary(wrong.mean(1))}


def trained(count, snr, start, taps=35, delay=15, feedback=0, h=SAYED, samples=5500, training=500, gain=None):
    lead = 64
    s = np.hstack([qam(2, lead + training - delay), qam(count, samples - training + delay)])
    x = receive(s, h, snr)
    sent = s[:, lead - delay :][:, :samples]
    w, past = np.zeros((RUNS, taps + feedback), complex), np.zeros((RUNS, feedback), complex)
    y = np.zeros((RUNS, samples), complex)
    for n in range(samples):
        u = np.hstack([x[:, lead + n : lead + n - taps : -1], past])
        y[:, n] = np.sum(u * w, 1)
        d = sent[:, n] if n < training else decide(y[:, n], count)
        e = d - y[:, n]
        step = gain(e) if gain else 0.4 / (1e-6 + np.sum(np.abs(u) ** 2, 1))
        w += (step * e)[:, None] * u.conj()
        past = np.hstack([d[:, None], past])[:, :feedback]
    return measures(sent[:, start:], y[:, start:], count)


def blind(count, mu, samples, taps=35):
    lead = 64
    s = qam(count, lead + samples)
    x = receive(s, SAYED, 30)
    gamma = np.mean(np.abs(levels(count)[:, None] + 1j * levels(count)) ** 4)
    w = np.zeros((RUNS, taps), complex)
    w[:, taps // 2] = 1 / np.sqrt(1.001 * np.sum(SAYED**2))
    for n in range(samples):
        u = x[:, lead + n : lead + n - taps : -1]
        y = np.sum(u * w, 1)
        w += (mu * y * (gamma - np.abs(y) ** 2))[:, None] * u.conj()
    power = np.abs([np.convolve(run, SAYED) for run in w]) ** 2
    return {"isi": summary(power.sum(1) / power.max(1) - 1)}


def wiener(h, taps, delay, noise, feedback=0):
    """Returns the least MSE and the best weights, from the joint covariance of the taps and the past symbols."""
    H = np.array([np.roll(np.pad(h, (0, taps + delay + feedback)), i) for i in range(taps)])
    A = np.vstack([H, np.eye(H.shape[1])[delay + 1 : delay + 1 + feedback]])
    R = A @ A.conj().T + noise * np.diag([1] * taps + [0] * feedback)
    w = np.linalg.solve(R, A[:, delay])
    return 1 - np.vdot(A[:, delay], w).real, w


UFC = np.array([0.34 - 0.27j, 0.87 + 0.43j, 0.34 - 0.21j])
side = (1 + np.cos(2 * np.pi / 3.1)) / 2
zeros = np.roots(wiener(np.array([0, side, 1, side]), 11, 7, 0.001)[1])
correntropy = lambda e: 0.02 * np.exp(-np.abs(e) ** 2 / 8)
answers = {
    "train-then-decide": trained(4, 30, 4400),
    "qam-256": trained(16, 30, 2500),
    "symbol-errors at 16 dB": trained(4, 16, 500),
    "symbol-errors at 19 dB": trained(4, 19, 500),
    "decision-feedback": trained(8, 30, 4400, taps=10, delay=7, feedback=2),
    "blind": blind(2, 0.001, 10000),
    "blind-qam": blind(4, 0.0002, 12000),
    "complex-correntropy": trained(2, 20, 1600, taps=10, delay=6, h=UFC, samples=2000, training=2000, gain=correntropy),
    "floors": {
        "decision-feedback": [wiener(SAYED, 10, 7, np.sum(SAYED**2) / 1000, 2)[0]],
        "complex": [wiener(UFC, 4, 2, 0.01, 3)[0]],
        "complex b": (-wiener(UFC, 4, 2, 0.01, 3)[1][4:]).view(float).tolist(),
    },
    "equaliser-zeros": {"re": zeros.real.tolist(), "im": zeros.imag.tolist()},
}
print(json.dumps(answers).replace("}, ", "},\n "))
