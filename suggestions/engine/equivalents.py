"""Names that are widely known to mean the same, in lower case and with hyphens for gaps.

A short form that has several common meanings, such as `ps`, `cd` or `pm`, is left to the rule
for initials in tidying, which asks the blog for evidence.
"""

import re

_ABBREVIATIONS = """
    js=javascript ts=typescript py=python k8s=kubernetes a11y=accessibility
    i18n=internationalization l10n=localization o11y=observability db=database
    ai=artificial-intelligence ml=machine-learning llm=large-language-model genai=generative-ai
    ui=user-interface ux=user-experience os=operating-system vm=virtual-machine vr=virtual-reality
    ci=continuous-integration iot=internet-of-things aws=amazon-web-services
    gcp=google-cloud-platform regex=regexp=regular-expression vscode=visual-studio-code
    cli=command-line-interface oop=object-oriented-programming tdd=test-driven-development
    seo=search-engine-optimization docs=documentation config=configuration repo=repository
    stats=statistics webdev=web-development gamedev=game-development infosec=information-security
    sysadmin=system-administration dataviz=datavis=data-visualization tech=technology
    math=maths=mathematics sci-fi=science-fiction tv=television diy=do-it-yourself
    nyc=new-york-city uk=united-kingdom usa=united-states eu=european-union xmas=christmas
    ww1=wwi=world-war-1=world-war-i ww2=wwii=world-war-2=world-war-ii rpi=raspi=raspberry-pi
    wp=wordpress fb=facebook ie=internet-explorer perf=performance intro=introduction
"""
_SYNONYMS = """
    go=golang rust=rustlang c++=cpp=cplusplus c#=c-sharp f#=f-sharp .net=dotnet objective-c=objc
    node=node-js react=react-js vue=vue-js ember=ember-js d3=d3-js postgres=postgresql
    mongo=mongodb rails=ruby-on-rails=ror os-x=mac-os-x=macos tailwind=tailwind-css r=rstats
    covid=covid-19 movie=film bike=bicycle cycling=bicycling misc=miscellaneous
    blog=blogging test=testing debug=debugging cache=caching log=logging script=scripting
    travel=traveling=travelling hike=hiking podcast=podcasting refactor=refactoring
    benchmark=benchmarking unittest=unittesting selfhosted=selfhosting mock=mocking
"""
# A blogger may well mean something else by these, or by a word that stems like the long
# form, such as `local`. Only a merge that they confirm joins them.
_DOUBTFUL = """
    ts os ci ml eu ie wp ror perf intro docs config repo stats tech go r .net node ember rails
    film bicycling macos l10n o11y
"""
_BRITISH = re.compile(
    r"(?<=\w{3})is(?=ation|ing$|ed?$|er$)|(?<=col|hum|lab|fav|avi|ghb|lav|hon)our"
    r"|(?<=cent|heat)re$|(?<=licen|defen)ce|(?<=cata)logue|(?<=mode)lling"
)
_AMERICAN = {"is": "iz", "our": "or", "re": "er", "ce": "se", "logue": "log", "lling": "ling"}


def _families(text: str) -> dict[str, tuple[str, ...]]:
    families = [tuple(family.replace("-", "").split("=")) for family in text.split()]
    return {name: family for family in families for name in family}


ABBREVIATIONS = _families(_ABBREVIATIONS)
SYNONYMS = _families(_SYNONYMS)
INTERCHANGEABLE = [
    [name for name in family.split("=") if name not in _DOUBTFUL.split()]
    for family in (_ABBREVIATIONS + _SYNONYMS).split()
]


def american(name: str) -> str:
    return _BRITISH.sub(lambda found: _AMERICAN[found[0]], name)
