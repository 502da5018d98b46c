import { BevelReportT } from '../../schemas/generated/meshkiln/manifest/bevel-report.js';
import { ChannelReportT } from '../../schemas/generated/meshkiln/manifest/channel-report.js';
import { ClipReportT } from '../../schemas/generated/meshkiln/manifest/clip-report.js';
import { ColliderReportT } from '../../schemas/generated/meshkiln/manifest/collider-report.js';
import { CountT } from '../../schemas/generated/meshkiln/manifest/count.js';
import { FactT } from '../../schemas/generated/meshkiln/manifest/fact.js';
import { FileRecordT } from '../../schemas/generated/meshkiln/manifest/file-record.js';
import { GateReportT } from '../../schemas/generated/meshkiln/manifest/gate-report.js';
import { ImpostorReportT } from '../../schemas/generated/meshkiln/manifest/impostor-report.js';
import { LayerReportT } from '../../schemas/generated/meshkiln/manifest/layer-report.js';
import { LevelReportT } from '../../schemas/generated/meshkiln/manifest/level-report.js';
import { ManifestT, Manifest as ManifestTable } from '../../schemas/generated/meshkiln/manifest/manifest.js';
import { MarkerReportT } from '../../schemas/generated/meshkiln/manifest/marker-report.js';
import { SaferReportT } from '../../schemas/generated/meshkiln/manifest/safer-report.js';
import { SaferSettingT } from '../../schemas/generated/meshkiln/manifest/safer-setting.js';
import { SlotReportT } from '../../schemas/generated/meshkiln/manifest/slot-report.js';
import { SocketReportT } from '../../schemas/generated/meshkiln/manifest/socket-report.js';
import { VatReportT } from '../../schemas/generated/meshkiln/manifest/vat-report.js';
import { WeightT } from '../../schemas/generated/meshkiln/manifest/weight.js';
import { need } from '../io/errors.js';
import { type Plain, seal, tables, unseal } from './sealed.js';

/** The fields of schemas/manifest.fbs, in camel case. A text that does not apply is empty. */
export type Manifest = Omit<Plain<ManifestT>, 'safer'> & { safer?: Plain<SaferReportT> };
export type SaferSetting = Plain<SaferSettingT>;

export const MANIFEST_FORMAT = { name: 'manifest', identifier: 'MKMF', version: 1 };

export function encodeManifest(manifest: Manifest): Uint8Array {
  const levels = manifest.levels.map((level) => ({
    ...level,
    parts: tables(CountT, level.parts),
    masks: tables(ChannelReportT, level.masks),
    bevel: Object.assign(new BevelReportT(), level.bevel),
  }));
  const slots = manifest.slots.map((slot) => ({
    ...slot,
    layers: tables(
      LayerReportT,
      slot.layers.map((layer) => ({ ...layer, cover: tables(WeightT, layer.cover) })),
    ),
  }));
  const { safer } = manifest;
  const root = Object.assign(new ManifestT(), manifest, {
    safer: safer ? new SaferReportT(safer.retries, tables(SaferSettingT, safer.settings)) : null,
    sources: tables(FileRecordT, manifest.sources),
    files: tables(FileRecordT, manifest.files),
    levels: tables(LevelReportT, levels),
    slots: tables(SlotReportT, slots),
    colliders: tables(ColliderReportT, manifest.colliders),
    markers: tables(MarkerReportT, manifest.markers),
    repairs: tables(CountT, manifest.repairs),
    sockets: tables(SocketReportT, manifest.sockets),
    facts: tables(FactT, manifest.facts),
    clips: tables(ClipReportT, manifest.clips),
    vats: tables(VatReportT, manifest.vats),
    impostors: tables(ImpostorReportT, manifest.impostors),
    gates: tables(GateReportT, manifest.gates),
  });
  return seal(root, MANIFEST_FORMAT);
}

/** Release 0.1.0 lacks some fields. They are worked out here, and nowhere else, from what it did store. */
function upgradeManifest(manifest: Manifest): Manifest {
  if (manifest.levels.every(({ page }) => page)) return manifest;
  const { levels, markers, textureRoute, maskMeanings } = manifest;
  return {
    ...manifest,
    levels: levels.map((level) => ({
      ...level,
      page: textureRoute === 'baked' || level.method === 'cards' ? 'painted' : 'tiles',
    })),
    markers: markers.map((marker) => ({ ...marker, role: marker.name.split('_')[0].toLowerCase(), scale: [1, 1, 1] })),
    colliders: manifest.colliders.map((collider) => ({ ...collider, scale: [1, 1, 1] })),
    origin: [0, 0, 0],
    alphaIsThickness: maskMeanings[3].startsWith('thickness'),
  };
}

/** `path` is for messages. */
export function decodeManifest(bytes: Uint8Array, path: string): Manifest {
  const root = unseal(bytes, path, MANIFEST_FORMAT, (buffer) => ManifestTable.getRootAsManifest(buffer));
  // The clone sheds the generated classes.
  const { safer, ...stored } = structuredClone(root.unpack()) as Manifest;
  const levels = stored.levels.map((level) => ({ ...level, causes: level.causes ?? '' }));
  return upgradeManifest({ ...stored, levels, web: stored.web ?? '', ...(safer && { safer }) });
}

/** A web export has lost what the gates and the engines' exports need. */
export function checkIsMaster({ web }: Manifest): void {
  need(!web, 'it is a web export; name the package that it was made from');
}
