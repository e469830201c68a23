"""Synthesised notes, and vibration."""

from pyscript import document
from pyscript.ffi import to_js

from page.browser.dom import window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.app.effects import Sound
    from page.shell import Shell

_VOLUME, _SILENCE = 0.07, 0.0001
_STEP_SECONDS, _RING_SECONDS = 0.1, 0.22
_audio: "list[Any]" = []


def play(effect: "Sound", shell: "Shell") -> None:
    """A browser refuses both until the page has been touched."""
    activation = getattr(window.navigator, "userActivation", None)
    if document.hidden or (activation and not activation.hasBeenActive):
        return
    if hasattr(window.navigator, "vibrate"):
        window.navigator.vibrate(to_js(list(effect.vibration)))
    if hasattr(window, "AudioContext"):
        window.setTimeout(lambda: _ring(effect.notes), 0)  # opening the speakers can be slow


def _ring(notes: "tuple[int, ...]") -> None:
    if not _audio:
        _audio.append(window.AudioContext.new())
    audio = _audio[0]
    if audio.state != "running":
        audio.resume().catch(lambda error: None)
    for index, pitch in enumerate(notes):
        start = audio.currentTime + index * _STEP_SECONDS
        note, envelope = audio.createOscillator(), audio.createGain()
        note.type, note.frequency.value = "triangle", pitch
        envelope.gain.setValueAtTime(_SILENCE, start)
        envelope.gain.exponentialRampToValueAtTime(_VOLUME, start + 0.008)
        envelope.gain.exponentialRampToValueAtTime(_SILENCE, start + _RING_SECONDS)
        note.connect(envelope).connect(audio.destination)
        note.start(start)
        note.stop(start + _RING_SECONDS)
