# PyInstaller's recipe. Run it through bundle.py.
import os
import re
import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_dynamic_libs, collect_submodules, copy_metadata

HERE = Path(SPECPATH)
ROOT = HERE.parent
sys.path[:0] = [str(ROOT), str(HERE)]

from bundle_parts import draw_icons, licences

from workbench import __version__
from workbench.study.storage.format import LIBRARIES

NAME = "ForensicVoiceWorkbench"
UNUSED_MODULES = """
    pandas tkinter _tkinter pytest hypothesis mypy setuptools IPython yaml openpyxl readline onnx
    PySide6.QtNetwork PySide6.QtQml PySide6.QtQuick PySide6.QtSql PySide6.QtDBus PySide6.QtUiTools
    pyarrow.flight pyarrow.parquet pyarrow.dataset pyarrow.substrait pyarrow.orc pyarrow.tests
    pyarrow._flight pyarrow._parquet pyarrow._parquet_encryption pyarrow._substrait pyarrow._orc
    pyarrow._dataset pyarrow._dataset_orc pyarrow._dataset_parquet pyarrow._s3fs pyarrow._gcsfs
    pyarrow._azurefs pyarrow._hdfs pyarrow._acero pyqtgraph.examples pyqtgraph.opengl
    onnxruntime.backend onnxruntime.quantization onnxruntime.tools onnxruntime.transformers
""".split()
UNUSED_FILES = re.compile(
    r"""
    Qt6?(Qml|Quick|Pdf|Network|VirtualKeyboard|EglFS|EglFs|Designer)
    | PySide6/(Qt/)?(translations|plugins/(tls|networkinformation|egldeviceintegrations|generic))/
    | platforms/libq(eglfs|linuxfb|minimal|vkkhrdisplay|vnc) | platformthemes/libqgtk3
    | imageformats/(lib)?q(pdf|tiff|webp|tga|wbmp|gif) | opengl32sw
    | arrow_(python_)?(flight|parquet|azure|gcs|s3) | pyarrow/(include|includes|src|tests)/ | pyarrow/.*\.(pyx|pxd|pxi|lib)$
    | mpl-data/(sample_data|images)/
    """,
    re.VERBOSE,
)

# Conda for Windows keeps Python's own libraries here, and PyInstaller finds them only on the PATH.
if (conda_libraries := Path(sys.base_prefix, "Library", "bin")).is_dir():
    os.environ["PATH"] = f"{conda_libraries}{os.pathsep}{os.environ['PATH']}"

icons = draw_icons(ROOT / "resources" / "icon.svg", Path(workpath))
analysis = Analysis(
    [str(ROOT / "workbench" / "__main__.py")],
    pathex=[str(ROOT)],
    binaries=collect_dynamic_libs("kaldi_native_fbank"),
    datas=[
        *((str(ROOT / folder), f"workbench/{folder}") for folder in ("resources", "docs")),
        *(entry for library in LIBRARIES for entry in copy_metadata(library)),
    ],
    # These are loaded by name or on first use, which PyInstaller cannot see.
    hiddenimports=[
        *(f"workbench.cli.{path.stem}" for path in (ROOT / "workbench" / "cli").glob("[!_]*.py")),
        *("scipy.special", "scipy.optimize", "scipy.sparse", "scipy.sparse.csgraph"),
        *("scipy.fft", "scipy.ndimage", "scipy.signal", "scipy.stats", "_cffi_backend"),
        *collect_submodules("av"),
    ],
    hooksconfig={"matplotlib": {"backends": ["Agg", "svg", "pdf"]}},
    # python-docx finds its templates by paths that lead through its own source folders.
    module_collection_mode={"docx": "pyz+py"},
    excludes=UNUSED_MODULES,
)
analysis.exclude_system_libraries(["libxcb-*", "libxkbcommon*", "libffi*", "libbz2*", "liblzma*", "libssl*", "libcrypto*", "libpython*"])
binaries, datas = (
    [entry for entry in entries if not UNUSED_FILES.search(entry[0].replace("\\", "/"))]
    for entries in (analysis.binaries, analysis.datas)
)
modules = PYZ(analysis.pure)
programs = [
    EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=str(icons[".ico"]))
    for name, console in (("workbench", True), (NAME, False))
]
folder = COLLECT(*programs, binaries, datas, name=NAME)

bundle = Path(DISTPATH, NAME)
notices = bundle / "THIRD-PARTY-LICENCES.txt"
notices.write_text(
    licences(HERE / "requirements.txt", [Path(source) for _, source, _ in binaries]), encoding="utf-8"
)
if sys.platform == "darwin":
    study = {"CFBundleTypeName": "Study", "CFBundleTypeExtensions": ["fvw"], "CFBundleTypeRole": "Editor"}
    BUNDLE(
        folder,
        [(notices.name, str(notices), "DATA")],
        name=f"{NAME}.app",
        icon=str(icons[".png"]),
        version=__version__,
        info_plist={"CFBundleExecutable": NAME, "LSBackgroundOnly": False, "CFBundleDocumentTypes": [study]},
    )
for extra in (*icons.values(), *((HERE / "linux").iterdir() if sys.platform == "linux" else ())):
    shutil.copy(extra, bundle)
