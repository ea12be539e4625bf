<?php
// Tags are set by id, since WordPress matches a name by its slug and splits it at commas.
// No post is saved, so no filter touches its text.

// A tag's identity, as Tagwright has it.
function tagwright_key($html) {
    $text = html_entity_decode($html, ENT_QUOTES | ENT_HTML5, 'UTF-8');
    $text = class_exists('Normalizer') ? Normalizer::normalize($text, Normalizer::FORM_KC) : $text;
    $text = trim(preg_replace(['/[\x{200B}\x{FEFF}]/u', '/\s+/u'], ['', ' '], $text));
    return defined('MB_CASE_FOLD')
        ? mb_convert_case($text, MB_CASE_FOLD, 'UTF-8')
        : strtolower($text);
}

// Without the markup and the typography in which an export and a feed differ.
function tagwright_title($html) {
    $plain = preg_replace('~</?(em|strong|[biu]|span|code|su[bp]|del)\b[^<>]*>~i', '', $html);
    return preg_replace('/[\s\'"`‘’“”„«»′″.…‐‑–—-]+/u', '', tagwright_key($plain));
}

function tagwright_address($url) {
    return strtolower(rtrim(preg_replace('~^https?://(www\.)?~', '', urldecode($url)), '/'));
}

// How many signs say that this is the post. An id counts only beside an address or a title.
function tagwright_signs($post, $change, $alone) {
    $id = (string) $post->ID === $change['id'];
    $here = tagwright_address(get_permalink($post)) === tagwright_address($change['url']);
    $numbered = $change['url'] === '' || preg_match('/[?&]p=\d|\/\d+\/?$/', $change['url']);
    $slug = strtolower(urldecode($post->post_name)) === basename(tagwright_address($change['url']));
    $title = $change['title'] !== ''
        && tagwright_title($post->post_title) === tagwright_title($change['title']);
    $date = in_array($change['date'], [$post->post_date_gmt, $post->post_date], true);
    $draft = in_array($post->post_status, ['draft', 'pending'], true);
    $certain = $numbered
        ? ($title && ($date || ($id && $draft))) || ($here && $date && $alone)
        : ($here && ($id || $title || $date)) || ($slug && $title && $date);
    return $certain ? $id + $here + $title + $date : 0;
}

function tagwright_post($change) {
    global $wpdb;
    $ids = $wpdb->get_col($wpdb->prepare(
        "SELECT ID FROM $wpdb->posts WHERE post_type = 'post'
            AND post_status IN ('publish', 'future', 'private', 'draft', 'pending')
            AND (ID = %d OR post_name = %s OR post_date_gmt = %s OR post_date = %s)",
        $change['id'],
        sanitize_title(basename($change['url'])) ?: '-',
        $change['date'] ?: '1000-01-01',
        $change['date'] ?: '1000-01-01'
    ));
    $signs = [];
    foreach ($ids as $id) {
        $signs[$id] = tagwright_signs(get_post($id), $change, count($ids) === 1);
    }
    $best = array_keys($signs, max(array_merge([1], $signs)));
    return count($best) === 1 ? $best[0] : 0;
}

// Returns why the change was not made, or nothing.
function tagwright_change($change, &$known) {
    global $wpdb;
    if (!$id = tagwright_post($change)) {
        return 'no post is certain to be this one';
    }
    $removed = array_map('tagwright_key', $change['remove']);
    $own = $remove = $add = [];
    foreach (wp_get_object_terms($id, 'post_tag') as $tag) {
        $own[tagwright_key($tag->name)] = (int) $tag->term_id;
        if (in_array(tagwright_key($tag->name), $removed, true)) {
            $remove[] = (int) $tag->term_id;
        }
    }
    foreach ($change['add'] as $tag) {
        $key = tagwright_key($tag['name']);
        if (!isset($known[$key])) {
            $made = wp_insert_term(wp_slash($tag['name']), 'post_tag', ['slug' => $tag['slug']]);
            if (is_wp_error($made)) {
                return $made->get_error_message();
            }
            if (tagwright_key(get_term($made['term_id'])->name) !== $key) {
                return 'WordPress alters the name of one of its new tags';
            }
            $known[$key] = (int) $made['term_id'];
        }
        $add[] = $own[$key] ?? $known[$key];
        if (isset($own[$key]) && in_array($key, $removed, true)) {
            // Only its case changes. wp_update_term would also filter its description.
            $wpdb->update($wpdb->terms, ['name' => $tag['name']], ['term_id' => $own[$key]]);
            clean_term_cache($own[$key], 'post_tag');
        }
    }
    $remove = array_diff($remove, $add);
    $outcomes = [
        array_diff($add, $own) ? wp_add_object_terms($id, $add, 'post_tag') : true,
        $remove ? wp_remove_object_terms($id, $remove, 'post_tag') : true,
    ];
    clean_post_cache($id);
    return array_filter($outcomes, 'is_wp_error') ? 'WordPress did not save the tags' : '';
}

// Returns the exit status.
function tagwright_apply($lines) {
    $known = [];
    $query = ['taxonomy' => 'post_tag', 'hide_empty' => false, 'orderby' => 'term_id'];
    foreach (get_terms($query) as $tag) {
        $known += [tagwright_key($tag->name) => (int) $tag->term_id];
    }
    $done = $skipped = 0;
    foreach (array_filter(explode("\n", $lines)) as $line) {
        $change = json_decode($line, true);
        if ($reason = tagwright_change($change, $known)) {
            $skipped++;
            $name = $change['title'] ?: $change['url'] ?: $change['id'];
            echo 'Skipped ', json_encode($name, JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_SLASHES);
            echo ": $reason\n";
        } else {
            $done++;
        }
    }
    echo "Posts up to date: $done. Skipped: $skipped.\n";
    return $skipped ? 1 : 0;
}
