"""A user for tests: real pygame events go into the real loop, and what was drawn can be read back."""

import pygame

from explorer.app.app import App
from explorer.app.keyboard import KEY_NAMES
from explorer.app.window import Loop, open_window
from explorer.formats.scenes import parse_square, scene_from
from explorer.ui.controls.board_control import BoardWidget
from explorer.ui.controls.graph_widget import GraphWidget
from tests import eyes
from tests.support import until

KEYS = {name: key for key, name in KEY_NAMES.items()}
GAMES = "Play", "Class games"  # the clicks that lead to their menu
SHIFTED = dict(zip("<>?+", ",./=", strict=True))
SCANCODES = pygame.key.ScancodeWrapper(range(512))


class StrictLoop(Loop):
    def _recover(self):
        raise  # the window would write a report and go on; a test must fail


class UnpaintedApp(App):
    """Most of a frame's time is its pixels. They are painted when a test looks at them."""

    _drawn = None

    def drawings(self):
        """As in the real window, what was drawn stays until the app says that it has changed."""
        if self.changed or self._drawn is None:
            self._drawn = super().drawings()
        return self._drawn

    def draw(self, surface):
        self.drawings()
        self.changed = False


class User:
    window = None
    app_class = UnpaintedApp

    def __init__(self, document=None, window_size=(1280, 800), loop=StrictLoop, **scene):
        User.window = User.window or open_window()  # one for all: they would share one queue of events
        self.window.set_windowed()
        pygame.event.clear()
        self.window.size = window_size
        self.loop = loop(self.window, self.app_class(window_size, scene_from(scene) if scene else document))
        self.window.title = ""
        self.frame()

    @property
    def app(self):
        return self.loop.app

    @property
    def scene(self):
        return self.app.workspace.editor.scene

    @property
    def title(self):
        return self.window.title

    @property
    def solo(self):
        return self.app.screen.explore.state.solo

    @property
    def views(self):
        """Of the boards on screen."""
        return [
            widget.view for widget in self.app.layout()[0] if isinstance(widget, BoardWidget | GraphWidget)
        ]

    @property
    def view(self):
        return self.views[-1]

    def frame(self, dt=0.0):
        self.loop.frame(dt)

    def send(self, kind, **attributes):
        pygame.event.post(pygame.Event(kind, attributes))
        self.frame()

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.frame(0.1)

    def settle(self):
        """Wait, in real time, for the user's program to run."""
        self.wait(0.3)
        until(lambda: self.frame() or not self.app.screen.your_code.state.is_busy)

    def wait_for(self, condition, seconds=30):
        """In the program's time, which passes only when a test says so."""
        for tenths in range(seconds * 10):
            if condition():
                return tenths / 10
            self.frame(0.1)
        raise AssertionError(f"still not so after {seconds} s; the screen says: {self.text}")

    def result(self):
        """Skip to the end, and give the title's result."""
        self.press("End")
        self.wait_for(lambda: "·" in self.title)
        self.wait_for(lambda: "Counting" not in self.text)
        return self.title.removesuffix(" · Knight Explorer")

    def press(self, *keys):
        for key in keys:
            self.hold(key, repeats=0)

    def hold(self, key, repeats):
        """On an American keyboard."""
        *held, name = key.split("+") if len(key) > 1 else [key]
        mod = pygame.KMOD_LCTRL * ("Ctrl" in held) | pygame.KMOD_LSHIFT * ("Shift" in held or name in SHIFTED)
        letter = " " if name == "Space" else name.lower()
        code = KEYS.get(name) or ord(SHIFTED.get(letter, letter))
        self.strike(code, SCANCODES[code], mod, "" if name in KEYS or held else letter, repeats)

    def strike(self, key, scancode, mod=0, text="", repeats=0):
        """As SDL tells it: the text comes only while text input is on."""
        for _ in range(1 + repeats):
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, scancode=scancode, mod=mod))
            if text and self.app.events.keyboard.wants_text(bool(self.app.focused_field())):
                pygame.event.post(pygame.Event(pygame.TEXTINPUT, text=text))
            self.frame()
        self.send(pygame.KEYUP, key=key, scancode=scancode, mod=mod)

    def type(self, text):
        self.send(pygame.TEXTINPUT, text=text)

    def fill(self, name, text):
        self.click(name)
        self.type(text)

    def widget(self, name):
        """By its label, or by the text on it."""
        controls = {widget: widget.command.label for widget in self.app.layout()[-1] if widget.command}
        found = [widget for widget, label in controls.items() if label == name]
        found += [widget for widget in controls if getattr(widget, "text", "") == name]
        found += [widget for widget, label in controls.items() if label.startswith(name)]
        assert found, f"no control {name!r} among {list(controls.values())}"
        return found[0]

    def position(self, target):
        """Of a control's name, a square's name, a node's after @, or a position itself."""
        if not isinstance(target, str):
            return target
        app = self.app
        app.layout()
        if target[0] == "@":
            x, y = self.view.centre(self.view.graph.place(self.view.graph.named(target[1:])))
        elif target[0].isupper() or target.endswith("×"):
            x, y = (along * app.workspace.scale for along in self.widget(target).rect.center)
        else:
            view = self.view
            x, y = view.centre(parse_square(target, view.size))
        return int(x), int(y)

    def point(self, target):
        self.send(pygame.MOUSEMOTION, pos=self.position(target))

    def hover(self, target):
        """A move that says that no button is down."""
        self.send(pygame.MOUSEMOTION, pos=self.position(target), buttons=(0, 0, 0))

    def pause_hand(self):
        """No hand presses twice in one instant, but a search's time passes only when a test says so."""
        for _ in range(2):
            self.app.events.taps.tick(0.1)

    def down(self, target, button=1):
        self.pause_hand()
        self.send(pygame.MOUSEBUTTONDOWN, pos=self.position(target), button=button)

    def up(self, button=1):
        self.send(pygame.MOUSEBUTTONUP, pos=(0, 0), button=button)

    def click(self, *targets):
        for target in targets:
            self.down(target)
            self.up()
        self.send(pygame.WINDOWLEAVE)

    def drag(self, first, *rest, button=1):
        self.down(first, button)
        for target in rest:
            self.point(target)
        self.up(button)

    def wheel(self, target, turns):
        self.point(target)
        self.send(pygame.MOUSEWHEEL, x=0, y=turns)

    def paste(self, text):
        pygame.scrap.put_text(text)
        self.press("Ctrl+V")

    def drop(self, path):
        self.send(pygame.DROPFILE, file=str(path))

    def recent_work(self):
        """The scenes under Open, in their order."""
        self.press("Ctrl+O")
        self.wait(0.3)
        return [widget.scene for widget in self.app.layout()[-1] if widget.id.startswith("recent-")]

    def close(self):
        self.send(pygame.QUIT)
        self.app.screen.close()
        self.app.recent.close()

    def shapes(self):
        """All that is drawn."""
        drawings = [] if self.app.screen.blank else self.app.drawings()
        return [shape for drawing in drawings for shape in drawing.shapes]

    def written(self):
        return eyes.written(self.shapes())

    @property
    def text(self):
        return " ".join(line.text for line in self.written())

    def route_in_words(self):
        line = next(line.text for line in self.written() if line.text.count(" → ") > 1)
        return [parse_square(name, self.view.size) for name in line.split(" → ")]

    def surface(self):
        self.app.drawings()  # while the app still says whether it has changed
        App.draw(self.app, self.window.get_surface())
        return self.window.get_surface()

    def pixels(self):
        return pygame.image.tobytes(self.surface(), "RGB")

    def check_layout(self):
        """No text is cut short, off the window or, where nothing lies on top, over another."""
        written, workspace = [line for line in self.written() if line.text], self.app.workspace
        window = self.window.get_surface().get_rect()
        cut = [line.text for line in written if not (line.whole and window.contains(line.pixels))]
        assert not cut, cut
        if not workspace.dialogs and not workspace.notice and not self.app.input.tip():
            inked = [(line.text, line.pixels.scale_by(1, 0.6)) for line in written]
            places = [place for _, place in inked]
            overlaps = [
                (text, inked[other][0])
                for number, (text, place) in enumerate(inked)
                for other in place.collidelistall(places[:number])
            ]
            assert not overlaps, overlaps


class WatchingUser(User):
    """For benchmarks: every frame is painted, as in the real window."""

    app_class = App
