"""A page as a SCORM 1.2 package, which a course site such as Moodle plays and grades."""

from html import escape
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

SUFFIX = ".zip"

# The identifiers never change, so a site keeps its students' work when the package is replaced.
_MANIFEST = """<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="knight-explorer" version="1"
    xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
    xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="organization">
    <organization identifier="organization">
      <title>{title}</title>
      <item identifier="item" identifierref="page">
        <title>{title}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="index.html">
      <file href="index.html"/>
    </resource>
  </resources>
</manifest>
"""


def package_of(page: bytes, title: str) -> bytes:
    shown = "".join(sign for sign in title if sign.isprintable())  # XML has no way to write the others
    manifest, packed = _MANIFEST.format(title=escape(shown)).encode(), BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, data in (("imsmanifest.xml", manifest), ("index.html", page)):
            entry = ZipInfo(name)  # with a fixed date, so that the same input gives the same bytes
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, ZIP_DEFLATED)
    return packed.getvalue()
