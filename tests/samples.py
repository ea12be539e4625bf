"""Small blogs written for the tests."""

from xml.sax.saxutils import escape


def post(uid, title, text, tags=(), **more):
    return {"id": uid, "title": title, "text": text, "tags": list(tags), **more}


BAKERY = [
    post(
        "1",
        "Feeding a starter",
        "Stir rye flour and water into the sourdough starter daily.",
        ["Sourdough", "starter"],
        date="2024-01-01",
    ),
    post(
        "2",
        "A sluggish starter",
        "My sourdough starter woke up on warm water and rye flour.",
        ["Sourdough", "rye"],
        date="2024-01-08",
    ),
    post(
        "3",
        "Steam in the oven",
        "A tray of boiling water in the oven gives a thin crust.",
        ["ovens", "crust"],
        date="2024-01-15",
    ),
    post(
        "4",
        "Hot stone",
        "Heat the oven and the baking stone for an hour for a dark crust.",
        ["ovens"],
        date="2024-01-22",
    ),
    post(
        "5",
        "Butter and croissants",
        "Fold cold butter into the pastry three times for croissants.",
        ["pastry", "butter"],
        date="2024-02-01",
    ),
    post(
        "6",
        "Apple tart",
        "Roll the butter pastry thin and fan the apples over it.",
        ["pastry", "apples"],
        date="2024-02-08",
    ),
    post(
        "7",
        "Reviving an old starter",
        "A forgotten sourdough starter needs rye flour and warm water.",
        date="2024-03-01",
    ),
]

GARDEN = [
    post(
        "1",
        "Pruning tomatoes",
        "Pinch side shoots off the tomato vines in the greenhouse.",
        ["tomatoes"],
    ),
    post("2", "Turning compost", "Fork the compost heap over and add dry leaves.", ["compost"]),
    post(
        "3",
        "Mulch from leaves",
        "Dry leaves and compost make a mulch for the beds.",
        ["compost", "mulch"],
    ),
    post(
        "4",
        "Bread from the garden",
        "I fed a sourdough starter with home-grown rye flour and water.",
    ),
]


def wordpress_export(posts, title="Crumb Diary", site="https://crumbs.example", whole=True):
    items = "".join(
        f"<item><title>{escape(one['title'])}</title><link>{site}/?p={one['id']}</link>"
        f"<content:encoded><![CDATA[<p>{one['text']}</p>]]></content:encoded>"
        f"<wp:post_id>{one['id']}</wp:post_id><wp:post_type>post</wp:post_type>"
        f"<wp:post_date_gmt>{one.get('date', '2024-01-01')} 09:00:00</wp:post_date_gmt>"
        f"<wp:status>{one.get('status', 'publish')}</wp:status>"
        + "".join(f'<category domain="post_tag">{escape(tag)}</category>' for tag in one["tags"])
        + "</item>"
        for one in posts
    )
    terms = "<wp:tag><wp:tag_name>rye</wp:tag_name></wp:tag>" if whole else ""
    return (
        '<?xml version="1.0" encoding="UTF-8"?><rss version="2.0" '
        'xmlns:content="http://purl.org/rss/1.0/modules/content/" '
        f'xmlns:wp="http://wordpress.org/export/1.2/"><channel><title>{title}</title>'
        f"<link>{site}</link><wp:wxr_version>1.2</wp:wxr_version>{terms}{items}</channel></rss>"
    )


def write_markdown(folder, posts):
    folder.mkdir(parents=True, exist_ok=True)
    for one in posts:
        matter = f"title: {one['title']}\ndate: {one['date']}\ntags: [{', '.join(one['tags'])}]"
        (folder / f"{one['id']}.md").write_text(f"---\n{matter}\n---\n{one['text']}\n")
    return folder
