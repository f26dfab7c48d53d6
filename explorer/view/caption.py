"""How a caption is set in type."""

from explorer.playback.picture import Caption
from explorer.ui.canvas import BODY, HEADLINE, Paragraph, text_width

SHORT_RESULT = 16  # letters


def set_caption(caption: Caption, enlarge: float = 1.0, result_size: float = 48) -> list[Paragraph]:
    """A large headline, a first sentence in ink, and the rest more quietly."""
    result_size = min(result_size, 36) if len(caption.headline) > SHORT_RESULT else result_size
    headline = HEADLINE._replace(size=(result_size if caption.is_result else HEADLINE.size) * enlarge)
    body = BODY._replace(size=BODY.size * enlarge)
    lines = (
        Paragraph(line, body._replace(role="muted") if n else body, 2 * enlarge)
        for n, line in enumerate(caption.lines)
    )
    return [Paragraph(caption.headline, headline), *lines]


def on_one_line(headline: Paragraph, width: float) -> Paragraph:
    """Smaller if that saves it from wrapping, but never smaller than a headline."""
    size = headline.style.size * min(1, 0.95 * width / max(1, text_width(headline.text, headline.style)))
    return headline._replace(style=headline.style._replace(size=size)) if size >= HEADLINE.size else headline
